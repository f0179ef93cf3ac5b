// Picks that Python has not yet confirmed. picks.py is the other end, and says why they are resent.

const outboxes = new Map();

/** Outboxes outlive their views, so that numbering continues after a page switch. */
export function outboxFor(address) {
  if (!outboxes.has(address)) outboxes.set(address, new Outbox(address));
  return outboxes.get(address);
}

class Outbox {
  pending = [];
  #number = 0;

  constructor(address) {
    this.address = address;
  }

  /** Adds a pick, and returns the state to send. */
  post(pick) {
    this.pending = [...this.pending, { ...pick, number: ++this.#number }];
    return { address: this.address, picks: this.pending };
  }

  confirm({ address, number }) {
    if (address !== this.address) return;
    this.pending = this.pending.filter((pick) => pick.number > number);
    this.#number = Math.max(this.#number, number);
  }
}
