// Adds a chat button to the page. The button lives in a shadow root and the chat in a frame,
// so no style passes in either direction.
(() => {
  const config = {{ config|safe }};
  const frameUrl = new URL("{% url 'widget' %}", document.currentScript.src);
  const { office } = document.currentScript.dataset;
  if (office) frameUrl.searchParams.set("office", office);
  const matches = (origin) => {
    const [scheme, domain] = origin.split("*");
    return domain ? location.origin.startsWith(scheme) && location.origin.endsWith(domain) : location.origin === origin;
  };
  if (![frameUrl.origin, ...config.origins].some(matches)) {
    console.warn(`${config.name}: add ${location.origin} to the widget origins in the campus profile.`);
    return;
  }

  const styles = `
    :host { all: initial !important; }
    button, dialog, p { position: fixed; z-index: 2147483000; right: 20px; box-shadow: 0 8px 32px #0005; }
    button {
      bottom: 20px; display: flex; align-items: center; gap: 8px; height: 52px; padding: 0 20px 0 16px;
      border: 2px solid ${config.accent}; border-radius: 26px; background: ${config.background}; color: ${config.text};
      font: 600 16px -apple-system, "Segoe UI", Roboto, Arial, sans-serif; cursor: pointer;
    }
    button:focus-visible { outline: 2px solid #000; outline-offset: 2px; box-shadow: 0 0 0 6px #fff; }
    button::before {
      content: ""; width: 22px; height: 22px; background: currentColor;
      clip-path: path("M5 2h12a4 4 0 0 1 4 4v7a4 4 0 0 1-4 4h-7l-5 4v-4a4 4 0 0 1-4-4V6a4 4 0 0 1 4-4z");
    }
    dialog {
      inset: auto 20px 84px auto; width: 400px; height: min(680px, 100% - 104px); max-width: none; max-height: none;
      margin: 0; padding: 0; overflow: hidden; border: 0; border-radius: 16px; color-scheme: light dark;
    }
    dialog:modal { inset: 0; width: 100%; height: 100%; border-radius: 0; }
    iframe { display: block; width: 100%; height: 100%; border: 0; }
    p {
      bottom: 84px; width: min(320px, 100% - 72px); margin: 0; padding: 16px; border-radius: 16px; background: #fff; color: #000;
      font: 15px/1.6 -apple-system, "Segoe UI", Roboto, Arial, sans-serif; white-space: pre-line;
    }
    @media print { button, dialog, p { display: none; } }`;

  function mount() {
    if (document.querySelector("broncobot-widget")) return;
    const host = document.createElement("broncobot-widget");
    const shadow = host.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet(); // unlike a style element, allowed by any Content-Security-Policy
    sheet.replaceSync(styles);
    shadow.adoptedStyleSheets = [sheet];

    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const button = make("button", { textContent: `Ask ${config.name}`, ariaExpanded: false });
    const frame = make("iframe", { title: config.name, allow: "clipboard-write" });
    const dialog = make("dialog", { ariaLabel: config.name });
    // Shown until the chat says that it works, so that a broken one covers nothing.
    const waiting = make("p", { hidden: true, role: "status" });
    const state = new Text();
    waiting.append(state, "\nIn an emergency:");
    for (const { phone, dial, name } of config.contacts) {
      waiting.append("\n", make("a", { textContent: phone, ...(dial && { href: dial }) }), ` ${name}`);
    }
    const small = matchMedia("(max-width: 480px), (max-height: 480px)");
    let open = false;
    let ready = false;

    const show = () => {
      button.ariaExpanded = open;
      waiting.hidden = !open || ready;
      dialog.close();
      if (!open || !ready) return;
      // While it fills the screen, the page behind it is out of the keyboard's reach.
      if (small.matches) dialog.showModal();
      else dialog.show();
      frame.focus();
      frame.contentWindow.postMessage("opened", frameUrl.origin);
    };
    const toggle = (wanted) => {
      open = wanted;
      if (open && !ready) {
        state.data = "Loading the chat…";
        dialog.replaceChildren(Object.assign(frame, { src: frameUrl })); // nothing loads until now
      }
      show();
      if (!open) button.focus();
    };
    frame.onload = () => setTimeout(() => (state.data = "The chat could not be loaded. The button below closes this note."), 1000);
    button.onclick = () => toggle(!open);
    dialog.oncancel = () => toggle(false);
    small.onchange = () => open && show();
    addEventListener("message", (event) => {
      if (event.source !== frame.contentWindow) return;
      if (event.data === "close") toggle(false);
      if (event.data === "ready") {
        ready = true;
        show();
      }
    });
    shadow.append(button, waiting, dialog);
    document.body.append(host);
  }

  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
})();
