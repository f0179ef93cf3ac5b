// Picks that Python has not yet confirmed. picks.py is the other end, and says why they are resent.

const outboxes = new Map();
const BULKY = 5000; // Nodes. Streamlit resends a component's state with every rerun and tick.

/** Outboxes outlive their views, so that numbering continues after a page switch. */
export function outboxFor(address) {
  if (!outboxes.has(address)) outboxes.set(address, new Outbox(address));
  return outboxes.get(address);
}

class Outbox {
  pending = [];
  #number = 0;
  #send = null;

  constructor(address) {
    this.address = address;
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
