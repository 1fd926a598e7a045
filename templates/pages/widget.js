// Adds a chat button to the page. The button lives in a shadow root and the chat in a frame,
// so no style passes in either direction.
(() => {
  const config = {{ config|safe }};
  const frameUrl = new URL("{% url 'widget' %}", document.currentScript.src);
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
    button, iframe { position: fixed; z-index: 2147483000; right: 20px; box-shadow: 0 8px 32px #0005; }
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
    iframe { bottom: 84px; width: 400px; height: min(680px, 100% - 104px); border: 0; border-radius: 16px; background: Canvas; color-scheme: light dark; }
    @media (max-width: 480px), (max-height: 480px) {
      iframe { inset: 0; width: 100%; height: 100%; border-radius: 0; }
      button[aria-expanded=true] { display: none; }
    }
    @media print { button, iframe { display: none; } }`;

  function mount() {
    if (document.querySelector("broncobot-widget")) return;
    const host = document.createElement("broncobot-widget");
    const shadow = host.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet(); // unlike a style element, allowed by any Content-Security-Policy
    sheet.replaceSync(styles);
    shadow.adoptedStyleSheets = [sheet];

    const button = Object.assign(document.createElement("button"), { textContent: `Ask ${config.name}` });
    const frame = Object.assign(document.createElement("iframe"), { title: config.name, allow: "clipboard-write", hidden: true });
    const enter = () => {
      if (frame.hidden) return;
      frame.focus();
      frame.contentWindow.postMessage("opened", frameUrl.origin);
    };
    const toggle = (open) => {
      frame.hidden = !open;
      button.setAttribute("aria-expanded", open);
      if (!open) button.focus();
      else if (frame.isConnected) enter();
      else shadow.append(Object.assign(frame, { src: frameUrl, onload: enter })); // nothing loads until now
    };
    button.setAttribute("aria-expanded", false);
    button.addEventListener("click", () => toggle(frame.hidden));
    addEventListener("message", (event) => {
      if (event.source === frame.contentWindow && event.data === "close") toggle(false);
    });
    shadow.append(button);
    document.body.append(host);
  }

  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
})();
