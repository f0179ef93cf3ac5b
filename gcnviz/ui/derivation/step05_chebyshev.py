"""Step 5: a polynomial filter needs no eigenvectors, and is local."""

import numpy as np

from gcnviz.analysis.spectra import chebyshev_filtered, chebyshev_fit
from gcnviz.models.operators import lambda_max
from gcnviz.ui.derivation import pictures, plots
from gcnviz.ui.derivation.controls import Control
from gcnviz.ui.derivation.filters import CUT_OFF, FILTER, chosen_response
from gcnviz.ui.derivation.scene import Scene
from gcnviz.ui.derivation.slide import Slide

ORDER = Control("order", "Order K", 3, range(21))


def _show(scene: Scene) -> None:
    with pictures.control_row():
        order = ORDER.slider()
        FILTER.choice()
        node = pictures.node_picker(scene)
    response, top, values = chosen_response(), lambda_max(scene.adjacency), scene.spectrum.values
    series = chebyshev_fit(response, ORDER.options[-1], top)
    fits = [series.truncate(k + 1) for k in ORDER.options]
    errors = [np.abs(fit(values) - response(values)).max() for fit in fits]
    impulse = (np.arange(len(values)) == node).astype(float)
    spread = chebyshev_filtered(scene.adjacency, fits[order].coef, impulse)
    missed = float(np.linalg.norm(spread - scene.spectrum.filtered(response, impulse)))

    left, right = pictures.panels(1.35, 1)
    with left:
        look = pictures.reach_look(scene, node, spread, "|y|")
        pictures.draw(scene, look, "impulse", on_pick=pictures.choose_node)
    with right, plots.halves():
        at = np.linspace(0, top, 200)
        curves = [
            plots.line(at, response(at), "wanted", plots.GREY, "dash"),
            plots.line(at, fits[order](at), "polynomial", plots.PINK),
        ]
        plots.plot("fit", curves, "frequency λ", "g(λ)")
        plots.plot(
            "fit-error",
            [plots.line(ORDER.options, errors, "", plots.BLUE), plots.here(order, errors[order])],
            "order K",
            "worst gap",
            yaxis=plots.LOGARITHMIC,
        )
    pictures.readout(
        {
            "nodes reached:": f"{np.count_nonzero(spread)} of {len(spread)}",
            "distance from the exact y:": f"{missed:.2g}",
            "worst gap in g:": f"{errors[order]:.2g}",
        }
    )


SLIDES = (
    Slide(
        number="5",
        title="Chebyshev polynomials",
        question="Can we filter without the eigenvectors?",
        equations=(
            r"y \approx \new{\textstyle\sum_{k=0}^{K} a_k\,T_k(\tilde L)}\,x",
            r"\tilde L = 2 L_{\text{sym}} / \lambda_{\max} - I",
        ),
        prose=r"""
            Yes, if $g$ is a polynomial: $U \Lambda^k U^\top = L_{\text{sym}}^k$, so $U$ drops
            out. The **Chebyshev polynomials** $T_k$ make a good basis because they stay within
            ±1 on $[-1, 1]$, and $\tilde L$ moves the spectrum there.

            Each product with $\tilde L$ passes values one hop along the edges, so a filter of
            order $K$ reaches **$K$ hops and no further**.

            Here $x$ is an **impulse**: 1 at the chosen node and 0 elsewhere. The digits count
            hops from it.
            """,
        changed="""Any $g$ has become a polynomial with $K + 1$ coefficients. Filtering takes $K$
            passes over the edges, and no $U$.""",
        cost="""Sharpness. A low order cannot follow a steep response, and a high order is no
            longer local.""",
        exercise="""Raise K from 0 and watch the grey retreat. What K brings the worst gap under
            0.01 for the low-pass? And for heat?""",
        answer="""On the karate club, with step 4's slider at 0.5, heat gets there at K = 4 because
            it bends gently. The low-pass has a steep edge, and needs K = 10.
            Sharp in frequency means wide on the graph.""",
        working=r"""
            $T_0(t) = 1$, $T_1(t) = t$ and $T_{k+1}(t) = 2t\,T_k(t) - T_{k-1}(t)$. The same
            recurrence works with $\tilde L$ for $t$, at one sparse product for each order.

            **Locality.** $(\tilde L^k)_{ij}$ is a sum over walks of at most $k$ edges from $i$ to
            $j$. If $j$ is further away, there are none.

            **Error.** The polynomial $p$ and the wanted $g$ share the eigenvectors, so

            $$
            \|p(L_{\text{sym}})\,x - g(L_{\text{sym}})\,x\|
            \le \max_k |p(\lambda_k) - g(\lambda_k)|\ \|x\|
            $$

            That maximum is the “worst gap”, and an impulse has $\|x\| = 1$. Here the $a_k$ are the
            Chebyshev series of the filter from step 4; in a network they are learned.
            """,
        show=_show,
        controls=(ORDER, FILTER, CUT_OFF, pictures.NODE),
    ),
)
