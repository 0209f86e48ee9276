"""A network layout in which labelled nodes do not collide."""

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from genesift.arrays import Floats


def spread_out(graph: nx.Graph) -> Floats:
    """Each node's place in the unit square: a spring layout, snapped to a sunflower's evenly spaced seeds."""
    springs = np.array(list(nx.spring_layout(graph, seed=0, k=1.2 / np.sqrt(len(graph))).values()))
    seeds = np.arange(len(graph)) + 0.5
    angles = seeds * np.pi * (3 - np.sqrt(5))
    slots = np.sqrt(seeds / len(graph))[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return (slots[linear_sum_assignment(cdist(springs, slots, "sqeuclidean"))[1]] + 1) / 2
