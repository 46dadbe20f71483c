"""The textbook handler: load a row, add an event, update and commit, with the async ORM."""

from contextlib import asynccontextmanager

import discord
from sqlalchemy import ForeignKey, event
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

sessions = async_sessionmaker()


class Base(DeclarativeBase):
    pass


class Project(Base):
    __tablename__ = "projects"
    id: Mapped[int] = mapped_column(primary_key=True)
    progress: Mapped[int]


class Event(Base):
    __tablename__ = "events"
    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    text: Mapped[str]


async def transaction():
    async with sessions.begin() as session:
        project = await session.get(Project, 1)
        session.add(Event(project_id=project.id, text="A day passed."))
        project.progress += 1


@discord.app_commands.command(name="baseline")
async def command(interaction: discord.Interaction):
    await transaction()
    await interaction.response.send_message("Done.")


@asynccontextmanager
async def database(folder):
    """As durable as the bot's."""
    engine = create_async_engine(f"sqlite+aiosqlite:///{folder}/baseline.db")

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection, _):
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.cursor().execute(f"PRAGMA {pragma}")

    sessions.configure(bind=engine)
    async with sessions.begin() as session:
        await (await session.connection()).run_sync(Base.metadata.create_all)
        session.add(Project(id=1, progress=0))
    try:
        yield
    finally:
        await engine.dispose()
