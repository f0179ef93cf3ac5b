// Sets the visitor's cookie, which Streamlit can only read, and wakes the page after a restart.

const YEAR = 365 * 24 * 3600;
let hasWarned = false;

function keepCookie({ name, token }) {
  const present = () => document.cookie.match(`(?:^|; )${name}=([0-9a-f]{32})(?:;|$)`)?.[1];
  try {
    // Another one may name projects, as when two first tabs open together, so it is left alone.
    if ((present() ?? token) === token) {
      document.cookie = `${name}=${token}; path=/; max-age=${YEAR}; samesite=lax`;
    }
    return present() === token;
  } catch {
    return false; // A sandboxed frame may not touch cookies.
  }
}

export default function ({ data, setTriggerValue }) {
  const app = document.querySelector(".stApp");
  if (!keepCookie(data) && !hasWarned) {
    hasWarned = true;
    const warning = Object.assign(document.createElement("div"), {
      className: "gcnviz-no-cookie",
      role: "alert",
      textContent: data.warning,
      onclick: () => warning.remove(),
    });
    app.append(warning);
  }
  // A restarted server knows nothing of this page, and ignores clicks on it until it has rerun.
  const observer = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") setTriggerValue("reconnected", true);
  });
  observer.observe(app, { attributeFilter: ["data-test-connection-state"] });
  return () => observer.disconnect();
}
