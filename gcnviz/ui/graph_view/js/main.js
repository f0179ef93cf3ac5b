// Entry point of the view.
export default function () {}
