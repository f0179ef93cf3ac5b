// Picks that Python has not yet confirmed. picks.py is the other end, and says why they are resent.

const outboxes = new Map();
const BULKY = 5000; // Nodes. Streamlit resends a component's state with every rerun and tick.

/** Outboxes outlive their views, so that numbering continues after a page switch. */
export function outboxFor(address) {
  const view = address.slice(address.indexOf(" ") + 1);
  if (!outboxes.has(view)) outboxes.set(view, new Outbox());
  return outboxes.get(view).addressed(address);
}

class Outbox {
  pending = [];
  #number = 0;
  #send = null;

  /** A restarted server gives a new address, and has seen none of the pending picks. */
  addressed(address) {
    const isNew = address !== this.address;
    this.address = address;
    if (isNew && this.pending.length) this.#send();
    return this;
  }

  post(pick, setStateValue) {
    this.pending = [...this.pending, { ...pick, number: ++this.#number }];
    this.#send = () => setStateValue("outbox", { address: this.address, picks: this.pending });
    this.#send();
  }

  confirm({ address, number }) {
    if (address !== this.address) return;
    const applied = this.pending.filter((pick) => pick.number <= number);
    this.pending = this.pending.slice(applied.length);
    this.#number = Math.max(this.#number, number);
    if (applied.some(({ nodes }) => nodes.length > BULKY)) this.#send();
  }
}
