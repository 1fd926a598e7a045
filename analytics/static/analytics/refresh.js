// Replaces the report with a fresh one while the page is in view and nobody is using it.
const SECONDS = 15;
const wanted = document.getElementById("refreshing");
const trouble = document.getElementById("stale");

async function refresh() {
  const report = document.getElementById("report");
  if (!report || document.hidden || !wanted.checked || report.contains(document.activeElement)) return;
  try {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    report.replaceChildren(...page.getElementById("report").childNodes);
    trouble.hidden = true;
  } catch {
    trouble.hidden = false;
  }
}

(function wait() {
  setTimeout(() => refresh().finally(wait), SECONDS * 1000);
})();
