// A long upload shows that it is under way, and cannot be sent twice.
for (const form of document.querySelectorAll("form[data-busy]")) {
  const button = form.querySelector("[type=submit]");
  const label = button.textContent;
  const show = (busy) => Object.assign(button, { disabled: busy, textContent: busy ? form.dataset.busy : label });
  form.addEventListener("submit", () => show(true));
  window.addEventListener("pageshow", () => show(false));
}

// The server refuses a request of more files than this outright, with no room to say why.
const MOST_FILES = 100;
document.querySelector("#id_files")?.addEventListener("change", ({ target }) => {
  target.setCustomValidity(
    target.files.length > MOST_FILES ? `Choose at most ${MOST_FILES} files, or put them in a zip.` : "",
  );
});
