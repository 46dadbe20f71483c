"""Taking a mention out of text that people typed, wherever a campaign stores it."""

from sqlalchemy import Text, bindparam, func

from bot.store.tables import campaigns, characters, journal, outbox, projects, spells

_mention = bindparam("mention", type_=Text)

REMOVE = [
    table.update()
    .where(table.c.get("campaign_id", campaigns.c.id) == bindparam("campaign"), table.c.doc.contains(_mention))
    .values(doc=func.replace(table.c.doc, _mention, "someone"))
    for table in (campaigns, characters, projects, spells, journal, outbox)
]
