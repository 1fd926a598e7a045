// Hands the question to /chat, where its answer streams. It stays out of the address and so out of logs.
addEventListener("submit", (event) => {
  sessionStorage.setItem("question", new FormData(event.target, event.submitter).get("message"));
  event.preventDefault(); // not reached where storage is blocked, and the form is then sent as it is
  location.assign(event.target.action);
});
