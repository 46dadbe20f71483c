"""Queries on characters, projects and spells."""

from sqlalchemy import BigInteger, Boolean, Text, bindparam, func, select

from bot.store.tables import characters, projects, spells

c, p, s = characters.c, projects.c, spells.c
_campaign, _user, _typed = (
    bindparam("campaign", type_=BigInteger),
    bindparam("user", type_=BigInteger),
    bindparam("typed", type_=Text),
)
_is_gm = bindparam("gm", type_=Boolean)

_characters = select(c.doc).where(c.campaign_id == _campaign).order_by(c.id)
CHARACTERS = _characters
QUEUED_CHARACTERS = _characters.where(c.queued)
CHARACTER = _characters.where(c.id == bindparam("character"))
CHARACTER_NAMED = _characters.where(c.key == _typed)
CHARACTERS_OF = select(c.doc).where(c.campaign_id == _campaign, c.owner_id == _user)
CHARACTERS_LIKE = (
    select(c.doc)
    .where(c.campaign_id == _campaign, c.key.contains(_typed))
    .where(_is_gm | (c.owner_id == _user) | (bindparam("others", type_=Boolean) & c.owner_id.is_not(None)))
    .order_by(c.owner_id.is_distinct_from(_user), c.key)
    .limit(25)
)
COUNT_CHARACTERS = select(func.count().label("number")).where(c.campaign_id == _campaign)
ADD_CHARACTER = characters.insert()
SAVE_CHARACTER = characters.update().where(c.campaign_id == _campaign, c.id == bindparam("record"))

_joined = projects.join(characters, (c.campaign_id == p.campaign_id) & (c.id == p.character_id))
_projects = select(p.doc, c.doc.label("character")).select_from(_joined).where(p.campaign_id == _campaign)
# Other players see a project once it has started, unless its rolls are private.
_shown = p.started & (func.coalesce(func.nullif(p.rolls, "campaign"), bindparam("rolls", type_=Text)) != "private")
_visible = _projects.where(_is_gm | (c.owner_id == _user) | (bindparam("others", type_=Boolean) & _shown))
_likeliest = (p.open.desc(), c.owner_id.is_distinct_from(_user), p.id.desc())

PROJECT = _projects.where(p.id == bindparam("project"))
PROJECTS_NAMED = _visible.where(p.key == _typed).order_by(*_likeliest).limit(25)
PROJECTS_LIKE = _visible.where(p.key.contains(_typed) | c.key.contains(_typed)).order_by(*_likeliest).limit(25)
PROJECTS_PAGE = _visible.order_by(*_likeliest).limit(bindparam("size")).offset(bindparam("skip"))
OPEN_PROJECTS = _projects.where(p.open).order_by(p.id)
QUEUED_PROJECTS = OPEN_PROJECTS.where(p.waits | (p.started & (p.since <= bindparam("stalled"))))
OPEN_PROJECTS_OF = _projects.where(c.owner_id == _user, p.open)
LAST_PROJECT_OF = _projects.where(c.owner_id == _user).order_by(p.id.desc()).limit(1)
_of_character = select(p.doc).where(p.campaign_id == _campaign, p.character_id == bindparam("character"))
CHARACTERS_PROJECTS = _of_character
CHARACTERS_OPEN_PROJECTS = _of_character.where(p.open)
ALL_PROJECTS = select(p.doc).where(p.campaign_id == _campaign).order_by(p.id)
ADD_PROJECT = projects.insert()
SAVE_PROJECT = projects.update().where(p.campaign_id == _campaign, p.id == bindparam("record"))
DELETE_PROJECT = projects.delete().where(p.campaign_id == _campaign, p.id == bindparam("record"))

_book = (s.campaign_id == _campaign) & (s.character_id == bindparam("character"))
_in_system = _book & (s.system == bindparam("system"))
SPELLBOOK = select(s.doc).where(_book).order_by(s.system, s.key)
SPELLS = select(s.doc).where(_in_system).order_by(s.key)
SPELLS_NAMED = select(s.doc).where(_book, s.key == _typed)
SPELLS_LIKE = select(s.doc).where(_book, s.key.contains(_typed)).order_by(s.system, s.key).limit(25)
COUNT_SPELLS = select(func.count().label("number")).where(_in_system)
ALL_SPELLS = select(s.character_id, s.doc).where(s.campaign_id == _campaign).order_by(s.character_id, s.system, s.key)
ADD_SPELL = spells.insert()
DELETE_SPELL = spells.delete().where(_in_system, s.key == _typed)
