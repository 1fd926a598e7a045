"""A student at a browser, with a pointer or with the keyboard alone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE, DESKTOP = 360, 1280
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
OVERFLOWING = "[...document.querySelectorAll('html, .scroller')].some(e => e.scrollWidth > e.clientWidth)"
IS_FOCUSED = "element => element.matches(':focus') && element.ownerDocument.hasFocus()"
AXE = Axe().axe_script
# Only the violations leave the browser: a whole report takes seconds to copy.
AUDIT = """async (rules) => {
    const options = { runOnly: rules, resultTypes: ["violations"], preload: false, iframes: false };
    const { passes, violations } = await axe.run(options);
    if (!passes.length) throw new Error("axe checked nothing");
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""
# Everything that a live region, however it is marked as one, would have a screen reader say.
LISTEN = """() => {
    window.heard = [];
    new MutationObserver((changes) => changes.forEach(({ target, addedNodes }) => {
        if (target.closest("[aria-live], [role=status], [role=alert], [role=log]"))
            heard.push(...[...addedNodes].map((node) => node.textContent));
    })).observe(document.body, { childList: true, subtree: true });
}"""

expect.set_options(timeout=60_000)  # only stops a hang


class Visitor:
    def __init__(self, browser, url, width=DESKTOP, keyboard=False, script=True):
        context = browser.new_context(
            base_url=url,
            viewport={"width": width, "height": 740},
            java_script_enabled=script,
            reduced_motion="reduce",
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.set_default_timeout(60_000)
        self.page = self.chat = context.new_page()
        self.keyboard, self.errors, self.requests = keyboard, [], []
        self.page.on("request", lambda request: self.requests.append(request))
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on(
            "console", lambda said: "Content Security" in said.text and self.errors.append(said.text)
        )

    def button(self, name):
        return self.chat.get_by_role("button", name=name, exact=True).last

    def reach(self, control):
        expect(control).to_be_visible()
        if not self.keyboard:
            return control.focus()
        control = control.element_handle()
        behind = (
            "e => !!(e.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING)"
        )
        key = "Shift+Tab" if control.evaluate(behind) else "Tab"
        for _ in range(60):
            if control.evaluate(IS_FOCUSED):
                return None
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard cannot reach {control}")

    def use(self, control):
        if self.keyboard:
            self.reach(control)
            self.page.keyboard.press("Enter")
        else:
            control.click()

    def write(self, field, text):
        self.reach(field)
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.insert_text(text)

    def send(self, question):
        self.write(self.chat.get_by_label("Your question"), question)
        if self.keyboard:
            self.page.keyboard.press("Enter")
        else:
            self.button("Send").click()

    def ask(self, question):
        asked = self.chat.locator(".turn").count()
        self.send(question)
        return self.finished_reply(asked)

    def finished_reply(self, number=0):
        reply = self.chat.locator(".turn").nth(number).locator(".reply:has(.suggestions, [data-form=retry])")
        expect(reply).to_be_visible()
        return reply

    def show_conversations(self):
        listed = self.chat.get_by_role("navigation", name="Conversations")
        if not listed.is_visible():
            self.use(self.button("Conversations"))
        return listed

    def audit(self, *widths):
        """No WCAG 2.2 AA violation in either theme, and nothing wider than the screen, at each width."""
        if not self.chat.evaluate("'axe' in window"):
            self.chat.evaluate(f"() => {{ {AXE} }}")
        size = self.page.viewport_size
        for width in widths or [size["width"]]:
            self.page.set_viewport_size(size | {"width": width})
            self._audit_theme("light", WCAG_22_AA)
            assert not self.chat.evaluate(OVERFLOWING)
        self._audit_theme("dark", COLOUR_RULES)  # a theme changes nothing else
        self.page.set_viewport_size(size)

    def _audit_theme(self, theme, rules):
        self.page.emulate_media(color_scheme=theme)
        assert self.chat.evaluate(f"matchMedia('(prefers-color-scheme: {theme})').matches")
        assert self.chat.evaluate(AUDIT, rules) == [], theme
