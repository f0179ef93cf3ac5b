"""Step 11: learning the graph itself (Franceschi et al. 2019). `lds_stages` draws the pictures."""

from gcnviz.ui.derivation import lds_stages as stages
from gcnviz.ui.derivation.slide import Slide

SLIDES = (
    Slide(
        number="11a",
        title="LDS: random graphs",
        question="What if the graph itself is wrong?",
        equations=(
            r"\new{A_{ij} \sim \operatorname{Bernoulli}(\theta_{ij})}",
            r"\mathbb E\,[\ell(A)] \approx \tfrac1S \textstyle\sum_{s=1}^{S} \ell(A_s)",
        ),
        prose=r"""
            So far we have trusted the edges. Here two of them, 5–6 and 0–11, join different
            classes. We would like to learn better ones, but an edge is there or not, and a
            gradient needs something continuous.

            **LDS** (learning discrete structures) gives each pair of nodes a coin, which shows an
            edge with probability $\theta_{ij}$. We can adjust $\theta$ smoothly.

            The loss becomes an average over all graphs. These 66 pairs already make $2^{66}$ of
            them, so we **sample** a few.
            """,
        changed=r"""The fixed matrix $A$ has become a random one, and its probabilities $\theta$
            are parameters to learn.""",
        cost="""Every loss is now a noisy estimate, and there is a parameter for each pair of
            nodes, about $N^2/2$ in all.""",
        exercise="""Draw a few samples. Then find the θ whose samples are always the given
            graph.""",
        answer="""1 on the given edges and 0 on every other pair: no coin is then in doubt. This is
            where LDS starts, so it begins as an ordinary GCN and departs only where that helps.""",
        working=r"""
            Each pair $i < j$ is drawn once, independently, and mirrored. So

            $$
            \mathbb E\,[\ell(A)] = \sum_A \ell(A) \prod_{i<j}
            \theta_{ij}^{A_{ij}} (1 - \theta_{ij})^{1 - A_{ij}}
            $$

            with $2^{N(N-1)/2}$ terms: about $7 \times 10^{19}$ for twelve nodes. The mean over
            samples estimates it without bias. The expected number of edges is
            $\sum_{i<j}\theta_{ij}$.

            Why not use $\theta$ itself as a weighted graph? The network is not linear in $A$, so
            $\ell(\mathbb E A) \ne \mathbb E\,\ell(A)$ in general. And $\theta$ can be dense where
            its samples are sparse.

            The method is from Franceschi, Niepert, Pontil and He (2019).
            """,
        show=stages.show_sampling,
        controls=(stages.GIVEN, stages.OTHERS, stages.DRAW),
        own_graph=True,
    ),
    Slide(
        number="11b",
        title="LDS: two losses",
        question="Which edges would help the network to generalise?",
        equations=(
            r"\new{\min_\theta\ \mathbb E\,[\ell_{\text{outer}}(W_\theta, A)]}",
            r"W_\theta = \arg\min_W \mathbb E\,[\ell_{\text{inner}}(W, A)]",
        ),
        prose=r"""
            One problem sits inside another: a **bilevel** objective. The weights fit the training
            labels (diamonds). The edges are judged on *other* labels (squares), so they are
            rewarded for helping the network to generalise.

            Each update takes five steps on $W$, each on a fresh sample. It then differentiates
            the outer loss back through those steps. That gives the **hypergradient**, and
            $\theta$ moves against it, staying within $[0, 1]$.
            """,
        changed=r"""There are two losses, on two sets of labels. The inner one trains $W$ as in
            step 8; the outer one trains $\theta$.""",
        cost="""Labels. The validation labels are now fitted too, so a fair rival is a GCN that is
            also allowed to train on them.""",
        exercise="""Step through the updates, watching 5–6 and 0–11. Does LDS raise only pairs
            within a class?""",
        answer="""It lowers both wrong edges, and ties the squares to their own class. But it also
            raises some pairs across the classes. It is told to lower the loss on four nodes, not
            to find true edges, so a learned edge is useful to the model rather than a fact.""",
        working=r"""
            Solving the inner problem for every $\theta$ would be too slow, so $\tau = 5$ steps of
            Adam stand in for it, carrying on from the last update. By the chain rule, with one
            more sample $A$ for the outer loss:

            $$
            \nabla_\theta\,\ell_{\text{outer}} \approx
            \underbrace{\frac{\partial \ell_{\text{outer}}}{\partial A}}_{\text{directly}}
            + \underbrace{\sum_{t=1}^{\tau} \frac{\partial \ell_{\text{outer}}}{\partial W}
            \frac{\partial W}{\partial A_t}}_{\text{through training}}
            $$

            $$
            \theta \leftarrow \operatorname{clip}(\theta - \text{rate} \cdot
            \nabla_\theta\,\ell_{\text{outer}},\ 0,\ 1)
            $$

            The graph shows the pairs that this update moved by at least a fifth of its largest
            move. The losses jump about because each is measured on different samples. Every node
            has two noisy features, and this is one round of the learner that Explore uses, without
            dropout.
            """,
        show=stages.show_updates,
        controls=(stages.UPDATE,),
        own_graph=True,
    ),
    Slide(
        number="11c",
        title="LDS: straight through",
        question="How do we differentiate a coin toss?",
        equations=(
            r"\frac{\partial\,\mathbb E[\ell]}{\partial \theta_{ij}}"
            r"\ \new{\approx\ \frac{\partial \ell}{\partial A_{ij}}}\ \text{ at a sample}",
        ),
        prose=r"""
            We pretend. The **straight-through** estimate treats a sampled entry of $A$ as if it
            were $\theta_{ij}$ itself, and takes the slope of the loss there.

            Take one pair, and hold all else fixed. The true gradient is $\ell(1) - \ell(0)$, the
            slope of the **chord** from no edge to an edge. The estimate is the slope of a
            **tangent**, at 0 or at 1, as the coin falls.

            If the loss is curved, the tangents need not average to the chord. The estimate is
            **biased**.
            """,
        changed="""The exact gradient would need the loss with and without each pair. One backward
            pass now serves all pairs at once.""",
        cost="""Bias, which more samples do not remove. We rely on the estimate pointing the right
            way often enough.""",
        exercise="""Slide θ from 0 to 1. Where is the bias largest? Does the estimate at least have
            the right sign?""",
        answer="""The bias is largest at an end, where only one tangent is ever seen, and LDS
            starts with every θ at an end. The sign is right whenever the loss only rises, or only
            falls, between 0 and 1; if it turns on the way, the sign can be wrong.""",
        working=r"""
            With one coin, $\mathbb E[\ell] = \theta\,\ell(1) + (1 - \theta)\,\ell(0)$. So

            $$
            \text{true gradient} = \ell(1) - \ell(0)
            $$

            $$
            \text{mean estimate} = \theta\,\ell'(1) + (1 - \theta)\,\ell'(0)
            $$

            They agree at every $\theta$ if $\ell$ is a straight line. It is not: $A$ passes through
            the degrees, two layers, the softmax and a logarithm.

            The curve is the outer loss with the weights that step 11b ends with, on the given
            graph with this one entry varied. The tangents come from the code that computes LDS's
            hypergradient; with the weights held fixed, they are its direct term.
            """,
        show=stages.show_bias,
        controls=(stages.PAIR, stages.CHANCE),
        own_graph=True,
    ),
    Slide(
        number="11d",
        title="LDS: prediction, limits",
        question="Which graph do we predict with?",
        equations=(r"Z = \new{\tfrac1S \textstyle\sum_{s=1}^{S}}\ \operatorname{GCN}(X, A_s)",),
        prose=r"""
            No single one. Draw $S$ graphs from the learned $\theta$, run the same network on each,
            and average the probabilities. Where the samples disagree, the mean shows the doubt.

            Two limits remain. LDS is **transductive**: $\theta$ has a row only for the nodes that
            it was trained with, so a new node means training again.

            And the coins are independent, so nothing holds the graph together. A sample may be
            **disconnected**, leaving some nodes cut off from every label.
            """,
        changed="""One pass through one graph has become the mean of $S$ passes, each on its own
            sample.""",
        cost="""$S$ times the work, and no promise of a gain. The Learned edges page shows what
            LDS does on a real graph.""",
        exercise="""Raise S from 1. Which nodes do the samples disagree on, and what do those nodes
            have in common?""",
        answer="""Those near the pairs whose θ is far from both 0 and 1, above all the ends of the
            two wrong edges. Their neighbours change from one sample to the next. The mean settles
            as S grows; Explore uses 16.""",
        working=r"""
            The aim is $\mathbb E\,[\operatorname{GCN}(X, A)]$, which again has too many terms to
            add up. The mean of $S$ independent samples is unbiased, and its standard deviation
            falls as $1/\sqrt S$.

            The weights of a plain GCN can be run on a new graph, since $W$ mentions no node when
            $X$ holds real features. In LDS the learned graph is part of the model.

            The picture shows the last of the $S$ samples, with nodes coloured by the mean
            prediction over all of them. Four unlabelled nodes are far too few to judge a method
            on; the Compare page does that over many seeds.
            """,
        show=stages.show_prediction,
        controls=(stages.SAMPLES,),
        own_graph=True,
    ),
)
