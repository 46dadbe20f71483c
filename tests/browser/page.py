"""Plays the demo in Chromium, as a person would: by command names, labels and what is on the screen."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

_PATIENCE = 90_000  # milliseconds, which only a failure waits out
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]
_IDLE = "window.simcordPreview?.ready && !simcordPreview.pendingQuery && !simcordPreview.awaitingRevision"


@contextmanager
def demo(*options):
    """Serves `spellwright demo`, and gives its address."""
    command = [sys.executable, "-c", "from bot.cli import main; main()", "demo", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())
            assert address, "the demo did not start"
            yield address[0]
        finally:
            server.terminate()


@contextmanager
def browse(address, width=1280, height=900, scale=1):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_OFFLINE)
        tab = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        tab.set_default_timeout(_PATIENCE)
        tab.goto(address)
        yield Page(tab)
        browser.close()


class Page:
    """Each action returns when the bot's answer has been drawn. Labels match by how they begin."""

    def __init__(self, tab):
        self.tab = tab
        self.messages = tab.locator("#channel-message-list .channel-message")
        self.form = tab.locator("#modal-root .modal-dialog")
        self._settle()

    def view_as(self, name):
        picker = self.tab.locator("#viewer-picker")
        viewer = picker.locator("option", has_text=_starting(name)).get_attribute("value")
        picker.select_option(viewer)
        self.tab.wait_for_function("viewer => simcordPreview.viewerId === viewer", arg=viewer)
        self._settle()

    def command(self, name, /, **options):
        """Type a slash command: `command("research roll", steps=3)`."""
        self.tab.locator("#channel-composer-input").fill(f"/{name}")
        self.tab.locator(".command-entry").filter(has=self.tab.get_by_text(f"/{name}", exact=True)).click()
        for option, value in options.items():
            self._type_option(option, str(value))
        self._act(self.tab.locator("#send-message"))

    def click(self, label):
        """Press a button of the newest message that has one with this label."""
        button = self.tab.locator(".component-button", has_text=_starting(label))
        self._act(self.messages.filter(has=button).last.locator(button).first)

    def pick(self, menu, label):
        """Choose from the newest menu with this placeholder."""
        # Opening a menu reloads any chart above it, and the jump would close the menu again.
        self.messages.evaluate_all("all => all.forEach(one => one.style.minHeight = `${one.offsetHeight}px`)")
        self._reveal(self.messages.get_by_role("combobox", name=_starting(menu)).last).click()
        self._act(self._option(label))
        self.messages.evaluate_all("all => all.forEach(one => one.style.minHeight = '')")

    def fill(self, answers=None):
        """Answer the open form by its labels, and submit it."""
        for label, value in (answers or {}).items():
            field = self.form.locator(".modal-field", has_text=_starting(label)).first
            if isinstance(value, bool):
                field.locator("input").set_checked(value, force=True)
            elif field.locator(".select-trigger").count():
                field.locator(".select-trigger").click()
                self._option(value).click()
            else:
                field.locator(".modal-input").fill(str(value))
        self._act(self.form.get_by_role("button", name="Submit"))

    def text(self, index=-1):
        """The words of the open form, or else of a message: by default, the newest."""
        return self._shown(index).inner_text()

    def screenshot(self, path, index=-1):
        """A picture of what `text` reads."""
        self._reveal(self._shown(index)).screenshot(path=path)

    def _shown(self, index):
        return self.form if self.form.count() else self.messages.nth(index)

    def _reveal(self, element):
        # A redraw goes back to the last scroll position that the page has heard of, which takes it a frame.
        element.evaluate("""async element => {
            element.scrollIntoView({block: "center"});
            await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
        }""")
        return element

    def _option(self, label):
        return self.tab.locator(".select-option:visible", has_text=_starting(label)).first

    def _type_option(self, option, value):
        field = self.tab.locator(f'.command-option-input[data-option="{option}"]')
        if not field.count():
            self.tab.locator(".command-ghost").click()
            self.tab.locator(f'.command-suggestion[data-value="{option}"]').click()
        field.fill(value)
        if field.get_attribute("role") == "combobox":
            self.tab.locator(".command-suggestion", has_text=value).first.click()
            self._settle()

    def _act(self, control):
        before = self.tab.evaluate("simcordPreview.lastAction?.requestId ?? null")
        control.click()
        self.tab.wait_for_function("before => (simcordPreview.lastAction?.requestId ?? null) !== before", arg=before)
        self._settle()

    def _settle(self):
        self.tab.wait_for_function(f"() => {_IDLE}")


def _starting(label):
    return re.compile(rf"^\s*{re.escape(label)}")
