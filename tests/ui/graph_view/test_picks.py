import numpy as np
import pytest
from streamlit.runtime.scriptrunner_utils.exceptions import StopException

from gcnviz.ui.graph_view import Geometry
from gcnviz.ui.graph_view.picks import Inbox

GEOMETRY = Geometry("now", np.zeros((9, 2)), np.array([0]), np.array([1]), np.arange(9))


def outbox(inbox, *numbers, geometry="now"):
    picks = [{"number": n, "tool": "add", "nodes": [n], "geometry": geometry} for n in numbers]
    return {"address": inbox.address, "picks": picks}


def delivered(inbox, sent):
    picks = []
    inbox.deliver(sent, GEOMETRY, picks.append)
    return [node for pick in picks for node in pick.nodes]


def test_resent_picks_are_applied_once_and_in_order():
    inbox = Inbox()
    assert delivered(inbox, outbox(inbox, 1, 2)) == [1, 2]
    assert delivered(inbox, outbox(inbox, 1, 2, 3, 4)) == [3, 4]
    assert delivered(inbox, outbox(inbox, 4)) == []


def test_picks_of_other_nodes_are_dropped_but_confirmed():
    inbox = Inbox()
    assert delivered(inbox, outbox(inbox, 1, geometry="before")) == []
    assert delivered(inbox, outbox(inbox, 9)) == []
    assert inbox.applied == 9


def test_picks_made_before_a_server_restart_are_not_replayed():
    assert delivered(Inbox(), outbox(Inbox(), 1)) == []


@pytest.mark.parametrize(("error", "left"), [(StopException, [2, 3]), (ValueError, [3])])
def test_an_interrupted_pick_is_retried_and_a_failed_one_is_not(error, left):
    def fail_on_second(pick):
        if pick.nodes[0] == 2:
            raise error

    inbox = Inbox()
    with pytest.raises(error):
        inbox.deliver(outbox(inbox, 1, 2, 3), GEOMETRY, fail_on_second)
    assert delivered(inbox, outbox(inbox, 1, 2, 3)) == left
