// Keeps an open run's page current. Once the run ends, a reload brings the buttons that suit it.
const progress = document.getElementById("run-progress");

async function refresh() {
  try {
    const reply = await fetch("?live");
    if (reply.redirected || reply.status === 404) return location.reload();
    if (reply.ok) {
      const scrolled = progress.querySelector("[role=log]").scrollTop;
      progress.innerHTML = await reply.text();
      progress.querySelector("[role=log]").scrollTop = scrolled;
      if (!progress.querySelector("[data-open]")) return location.reload();
    }
  } catch {
    // The server may be restarting. The run carries on, and so does this.
  }
  setTimeout(refresh, 1000);
}

if (progress.querySelector("[data-open]")) setTimeout(refresh, 1000);
