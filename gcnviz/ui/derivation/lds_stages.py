"""The controls and pictures of step 11's four slides."""

from dataclasses import replace

import numpy as np

from gcnviz.analysis.bilevel import component_count
from gcnviz.core.snapshot import decide
from gcnviz.drawing import palette
from gcnviz.models.lds.sampling import Sample
from gcnviz.models.lds.support import starting_theta
from gcnviz.ui.derivation import pictures, plots, small_lds
from gcnviz.ui.derivation.controls import Control, steps_of
from gcnviz.ui.derivation.scene import Scene
from gcnviz.ui.graph_view import Overlay

_PAIRS = {"5-6": (5, 6), "0-11": (0, 11), "2-5": (2, 5), "3-4": (3, 4)}
_SMALLEST_MOVE_SHOWN = 0.2

GIVEN = Control("given", "θ on given edges", 0.8, steps_of(0, 1, 0.05))
OTHERS = Control("others", "θ on other pairs", 0.1, steps_of(0, 1, 0.05))
DRAW = Control("draw", "Sample", 1, range(1, 21))
UPDATE = Control("update", "Update of θ", 1, range(1, small_lds.SETTINGS.updates + 1))
PAIR = Control("pair", "Pair", "5-6", tuple(_PAIRS))
CHANCE = Control("theta", "θ of this pair", 0.9, steps_of(0, 1, 0.05))
SAMPLES = Control("graphs", "Samples S", 8, range(1, small_lds.MOST_SAMPLES + 1))


def _sampled(sample: Sample) -> list[Overlay]:
    given = small_lds.GRAPH.adjacency.toarray()[sample.sources, sample.targets] > 0
    return [
        Overlay("Given", sample.sources[given], sample.targets[given], colour=palette.UNDECIDED),
        Overlay("New", sample.sources[~given], sample.targets[~given]),
    ]


def show_sampling(_: Scene) -> None:
    with pictures.control_row():
        given, others, draw = GIVEN.slider(), OTHERS.slider(), DRAW.stepper("Draw again")
    theta = starting_theta(small_lds.GRAPH.adjacency, small_lds.SETTINGS.budget)
    theta = replace(theta, values=np.where(theta.given, given, others))
    sample = Sample.draw(theta, small_lds.GRAPH.node_count, np.random.default_rng(draw))
    left, right = pictures.panels(1, 1)
    with left:
        small_lds.plot_theta(theta)
    with right:
        pictures.draw(small_lds.SCENE, small_lds.look(_sampled(sample), roles=False), "sample")
    pictures.readout(
        {
            "edges expected:": pictures.number(theta.values.sum(), 1),
            "in this sample:": str(len(sample.sources)),
            "its components:": str(component_count(sample)),
        }
    )


def show_updates(_: Scene) -> None:
    with pictures.control_row():
        count = UPDATE.stepper("Update θ once")
    updates = small_lds.learned().updates[:count]
    theta = updates[-1].after
    moves = theta.values - updates[-1].before.values
    shares = moves / (np.abs(moves).max() or 1)
    given = theta[theta.given]
    overlays = [Overlay("", given.sources, given.targets, 0.6 * given.values, palette.UNDECIDED)]
    figures = {}
    for name, sign, colour in (("Raised", 1, palette.LEARNED), ("Lowered", -1, palette.INK)):
        moved = sign * shares >= _SMALLEST_MOVE_SHOWN
        strength = np.abs(shares[moved])
        overlays.append(
            Overlay(name, theta.sources[moved], theta.targets[moved], strength, colour, sign < 0)
        )
        most = (sign * moves).argmax()
        change = " → ".join(
            pictures.number(each.values[most], 3) for each in (updates[-1].before, theta)
        )
        pair = f"{theta.sources[most]}–{theta.targets[most]}, {change}"
        figures[f"{name.lower()} most:"] = pair if sign * moves[most] > 0 else "none"

    left, middle, right = pictures.panels(1.3, 0.9, 0.9)
    with left:
        pictures.draw(small_lds.SCENE, small_lds.look(overlays), "update")
    with middle:
        small_lds.plot_theta(theta, colour_bar=False)
    with right:
        steps, marked = np.arange(count) + 1, {"mode": "lines+markers"}
        inner = [np.mean(each.train_losses) for each in updates]
        plots.plot(
            "two-losses",
            [
                plots.line(steps, inner, "inner", plots.GREEN) | marked,
                plots.line(steps, [each.outer_loss for each in updates], "outer", plots.PINK)
                | marked,
            ],
            "update",
            "loss",
            xaxis={"range": [0, UPDATE.options[-1] + 1]},
            yaxis={"rangemode": "tozero"},
        )
    pictures.readout(figures)


def show_bias(_: Scene) -> None:
    with pictures.control_row():
        name, theta = PAIR.choice(lambda pair: pair.replace("-", "–")), CHANCE.slider()
    edge = small_lds.one_edge(_PAIRS[name])
    without, with_it = edge.losses[[0, -1]]
    truth, estimate, reach = edge.true_gradient, edge.mean_estimate(theta), 0.3
    left, right = pictures.panels(1, 1)
    with left:
        plots.plot(
            "one-edge",
            [
                plots.line(edge.entries, edge.losses, "loss", plots.BLUE),
                plots.line([0, 1], [without, with_it], "chord", plots.GREEN, "dash"),
                plots.line(
                    [0, reach], [without, without + reach * edge.slopes[0]], "tangents", plots.PINK
                ),
                plots.line(
                    [1 - reach, 1], [with_it - reach * edge.slopes[1], with_it], "", plots.PINK
                ),
            ],
            "this entry of A (samples are 0 or 1)",
            "outer loss ℓ",
        )
    with right:
        plots.plot(
            "bias",
            [
                plots.line([0, 1], [truth, truth], "true", plots.GREEN, "dash"),
                plots.line([0, 1], edge.slopes, "mean estimate", plots.PINK),
                plots.line([theta, theta], [truth, estimate], "bias", plots.GREY),
                plots.here(theta, estimate),
            ],
            "θ of this pair",
            "gradient",
            yaxis={"rangemode": "tozero"},
        )
    pictures.readout(
        {
            "true gradient:": pictures.number(truth, 3),
            "mean estimate:": pictures.number(estimate, 3),
            "bias:": pictures.number(estimate - truth, 3),
        }
    )


def show_prediction(_: Scene) -> None:
    with pictures.control_row():
        count = SAMPLES.stepper("One more sample")
    samples, predictions = small_lds.final_samples()
    samples, predictions = samples[:count], predictions[:count]
    chances, mean = predictions[:, :, 1], predictions.mean(axis=0)
    nodes = np.arange(small_lds.GRAPH.node_count)
    voted = pictures.prediction_look(small_lds.SCENE, decide(mean))
    look = small_lds.look(_sampled(samples[-1]), roles=False)
    left, right = pictures.panels(1, 1.1)
    with left:
        pictures.draw(
            small_lds.SCENE, replace(look, colouring=voted.colouring, ringed=voted.ringed), "vote"
        )
    with right:
        plots.plot(
            "mean-prediction",
            [
                plots.dots(
                    np.tile(nodes, count),
                    chances.ravel(),
                    "each sample",
                    plots.GREY,
                    8,
                    opacity=0.6,
                ),
                plots.dots(nodes, mean[:, 1], "the mean", plots.PINK, 11, symbol="diamond"),
            ],
            "node (0 to 5 are truly A, 6 to 11 B)",
            "probability of class B",
            xaxis={"dtick": 1, "zeroline": False},
            yaxis={"range": [-0.05, 1.05]},
        )
    apart = sum(component_count(sample) > 1 for sample in samples)
    right_count = np.count_nonzero(
        (decide(mean) == small_lds.GRAPH.truth)[small_lds.SCENE.labels.test]
    )
    pictures.readout(
        {
            "disconnected samples:": f"{apart} of {count}",
            "unlabelled nodes right:": f"{right_count} of {len(small_lds.SCENE.labels.test)}",
        }
    )
