// Keeps a step's state current while work goes on in the background.
const state = () => document.getElementById("state");

while (state().hasAttribute("data-busy")) {
  await new Promise((resume) => setTimeout(resume, 2000));
  const html = await fetch(location.href).then((reply) => reply.text()).catch(() => ""); // the server may be restarting
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("state");
  if (fresh && fresh.outerHTML !== state().outerHTML) state().replaceWith(fresh);
}
