"""What we tell the user: the day's report, the week's, goals and saved reports, and their delivery."""
