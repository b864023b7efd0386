import pytest

from secondbrain.language.redaction import redact

HEX = "9c41d07be35a48f2a6d1"

# The credential stands between ⟦ and ⟧.
TAKEN = [
    "key ⟦sk-" + "a1" * 20 + "⟧ end",
    "postgres://me:⟦hunter2⟧@db/x",
    "mysql://root:⟦p@ss!1⟧@db.example/x",
    "curl -s -u ops:⟦Kettle9⟧ https://example.org",
    "пароль от почты: ⟦qwerty123⟧",
    "Пароль от госуслуг теперь ⟦Zima2026!⟧",
    "__Password__: ⟦Kettle#91⟧",
    "- **Bank password:** ⟦Kettle#91⟧",
    "*password:* ⟦Kettle#91⟧",
    "> [!note] Login\n> Password: `⟦Kettle#91⟧`",
    "Password: **⟦Kettle#91⟧**",
    "[password:: ⟦Kettle#91⟧] and more",
    "Password:\t⟦Kettle#91⟧",
    "Password:\u00a0⟦Kettle#91⟧",
    "Password (Fastmail): ⟦Kettle#91⟧",
    "Password:\n\n```\n⟦Kettle#91⟧\n```",
    "Password:\n- ⟦Kettle#91⟧",
    "## Password\n\n⟦Kettle#91⟧\n",
    "| User | ana |\n| Password | ⟦Kettle#91⟧ |",
    "| Site | Password |\n|-|-|\n| Bank | ⟦Kettle#91⟧ |\n| Wi-Fi | guest2026 |\n| Mail | `⟦tulip-88⟧` |\n| Gym | no |",
    '{"user": "ana", "password": "⟦Kettle#91⟧"}',
    "---\npassword: ⟦tulip-lamp-ferry⟧\n---",
    'The passphrase is "⟦tulip lamp ferry north⟧".',
    "Password: ⟦84720193⟧",
    "export SMTP_PASS=⟦swordfish⟧",
    "PGPASSWORD=⟦Kettle91⟧ psql",
    "deploy --password=⟦swordfish⟧ now",
    "user: ana, pass: ⟦Kettle91⟧",
    "netflix pw ⟦Kettle91!⟧",
    "The password for the staging box is ⟦Kettle91⟧.",
    "Changed my bank password to ⟦Autumn2026!⟧",
    "Wifi password: guest2026, Gmail password: ⟦Kettle91⟧",
    "The wifi is down. Mail password: ⟦Kettle91⟧",
    "wifi router admin password is ⟦Kettle91⟧",
    "- user: ana\n- pw: ⟦marzipan⟧",
    "Rang the council, they gave me a temporary password, apparently ⟦Badger#4410⟧, valid a day.",
    "⟦Orchard_77⟧ is my library password now",
    "Mail password is now ⟦Mango77x⟧, the one before was ⟦Papaya66y⟧",
    "router login admin / ⟦linksy5home⟧",
    "## Passwords\n\n- Library: ⟦orchard1987⟧\n\n## Plans\n\n- Visit Expo2027",
    "mysql -u shop -p⟦Kettle91⟧ orders",
    f"They mailed the key for the maps API this morning, ⟦{HEX}⟧, free tier",
    f"**API key:** `⟦{HEX}⟧`",
    f"STRIPE_WEBHOOK_SECRET=⟦{HEX}⟧",
    f"the deploy token is ⟦{HEX}⟧.",
    f"https://api.example.org/v1?api_key=⟦{HEX}⟧&q=1",
    f"https://example.org/cb#access_token=⟦{HEX}⟧",
]
KEPT = [
    "the password is wrong, and the token is expired",
    "commit " + "ab12" * 10,
    "Reset password: today!!",
    "The password is auto-generated.",
    "My password is terrible!!!",
    "New password rule - 12-character minimum",
    "Password: 90-day rotation",
    "The password is base64-encoded",
    "Password: 1Password",
    "Password: see [[Accounts]]",
    "Password: [[Accounts 2026]]",
    "Password: https://vault.example/item/42",
    "Password:\nUsername: ana2026",
    "password = os.environ['DB_PASS']",
    "DB_PASS=$DB_PASS_2",
    "API_KEY=your_api_key_here_123",
    "password: <your password>",
    "Change the password for Office365",
    "Send the password to Office365 support",
    "Password reset: 2026-03-01",
    "Password: required",
    "- [ ] Order a Pixel9Pro case\n- [ ] Change the bank password\n- [ ] Book Expo2027",
    "Ask Tom what the password is",
    "New laptop password",
    "Password:",
    "The deploy token is",
    "The bank password is [redacted password]",
    "POSTGRES_PASSWORD=postgres",
    "Forgot my password again, the username is ana2026x",
    "Login is broken on Windows11 since release-2026-03",
    "postgres://USER:PASSWORD@HOST/db",
    "Boarding pass: LH2026X9",
    "The key is practice-every-day-for-30-minutes",
    "Key: report-2026-final-v2",
    "the wifi password is Tr0ub4dor.",
    "Password for the guest Wi-Fi: Pine#2026",
    "Cabin wifi: network Pinecone, password trout4477",
    "## Wi-Fi\n\n- Network: Pinecone\n- **Password:** trout4477",
    "Door code 4471#, gate password: Elm2026",
    "Пароль от вайфая: dacha2026",
    f"Tickets https://rail.example/b?id=7&token={HEX}.",
    f"![](https://example.org/o/a.png?alt=media&amp;token={HEX})",
    f"https://meet.example/j/123?pwd={HEX}",
    "Password: [redacted password kqzvtm]",
]


@pytest.mark.parametrize("marked", TAKEN)
def test_the_credential_goes_and_nothing_else(marked):
    taken = []
    redacted = redact(marked.replace("⟦", "").replace("⟧", ""), keep=lambda _, value: taken.append(value) or "bcdfgh")
    assert taken == [part.partition("⟧")[0] for part in marked.split("⟦")[1:]]
    assert redact(redacted.text).found == []


@pytest.mark.parametrize("text", KEPT)
def test_words_links_and_household_codes_stay(text):
    assert redact(text) == (text, [])
    in_a_note = f"## 09:30 [text]\n{text} ^sb-4f9a1c2e7b\n\n<!-- processed -->\n"
    one_block = text.replace("\n\n", "\n")
    as_a_task = f"- [ ] {one_block} [[2026-03-11#^sb-4f9a1c2e7b|↗]] #client/acme2026 📅 2026-03-13 ^sb-c9727c219f\n"
    assert redact(in_a_note).found == redact(as_a_task).found == []


def test_a_links_own_token_goes_only_when_asked_and_a_pictures_never():
    link, picture = f"https://rail.example/b?token={HEX}", f"https://example.org/a.png?alt=media&token={HEX}"
    assert redact(f"{link} {picture}", in_links=True).text == f"https://rail.example/b?token=[redacted key] {picture}"


def test_a_known_key_goes_whatever_it_looks_like():
    assert redact("use plainwords, password: plainwords#1", ["plainwords"]).text == (
        "use [redacted key], password: [redacted key]"
    )
