"""Queries on the journal."""

from sqlalchemy import bindparam, select, union

from bot.store.tables import campaigns, characters, journal, outbox

NEWEST = 2**62  # where a first page starts

j = journal.c
_in_campaign = j.campaign_id == bindparam("campaign")
_of_character = _in_campaign & (j.character_id == bindparam("character"))
_of_project = _in_campaign & (j.project_id == bindparam("project"))
_action = _of_character & (j.interaction_id == bindparam("interaction")) & (j.undo == "open")

ADD = journal.insert().inline()

_page = select(journal).where(j.audience <= bindparam("reader"), j.id <= bindparam("start"))
_page = _page.order_by(j.id.desc()).limit(bindparam("size"))
PROJECT_PAGE = _page.where(_of_project)
CHARACTER_PAGE = _page.where(_of_character)
CAMPAIGN_PAGE = _page.where(_in_campaign, j.character_id.is_(None))

LATEST_UNDOABLE = select(journal).where(_of_character, j.undo == "open").order_by(j.id.desc()).limit(1)
ACTION = select(journal).where(_action).order_by(j.part.desc())
MARK_UNDONE = journal.update().where(_action).values(undo="done")
SEAL_PROJECT = journal.update().where(_of_project, j.undo == "open").values(undo="never")

EVERYTHING = select(journal).where(_in_campaign).order_by(j.id)
OF_CHARACTER = select(journal).where(_of_character, j.audience <= bindparam("reader")).order_by(j.id)
BY_ACTOR = select(journal).where(_in_campaign, j.actor_id == bindparam("user")).order_by(j.id)
FORGET_ACTOR = journal.update().where(_in_campaign, j.actor_id == bindparam("user")).values(actor_id=None)
DELETE_PROJECT = journal.delete().where(_of_project)
DELETE_SOME = journal.delete().where(j.id.in_(select(j.id).where(_in_campaign).limit(500))).returning(j.id)

_met_user = union(
    select(j.campaign_id).where(j.actor_id == bindparam("user")),
    select(characters.c.campaign_id).where(characters.c.owner_id == bindparam("user")),
    select(outbox.c.campaign_id).where(outbox.c.user_id == bindparam("user")),
    select(campaigns.c.id).where(campaigns.c.founder_id == bindparam("user")),
)
CAMPAIGNS_OF_USER = select(campaigns.c.id, campaigns.c.guild_id).where(campaigns.c.id.in_(_met_user))
