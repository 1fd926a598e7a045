// J and K move between entries. Any other key presses the current entry's button with that data-key.
const entries = [...document.querySelectorAll(".entry")];
const current = () => document.activeElement.closest(".entry");
const show = (entry) => {
  entry?.focus({ preventScroll: true });
  entry?.scrollIntoView({ block: "center" });
};

if (location.hash) show(entries.find((entry) => `#${entry.id}` === location.hash));

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, select, textarea");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  const step = { j: 1, k: -1 }[key];
  if (step) show(entries[Math.max(entries.indexOf(current()) + step, 0)]);
  else [...(current()?.querySelectorAll("[data-key]") ?? [])].find((button) => button.dataset.key === key)?.click();
});
