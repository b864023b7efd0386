"""What the Telegram bot keeps on disk, which the schedule needs too. The bot itself is in `frontends/telegram`."""
