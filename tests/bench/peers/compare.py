"""Times dgca beside NumPy, SciPy and igraph on the same fresh inputs: one thread, CPU time.

Usage: tests/bench/run --peers [JOB...]
"""

import dataclasses
import os
import sys
import time
import typing

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")  # read when NumPy loads

import harness  # noqa: E402
import igraph  # noqa: E402
import numpy as np  # noqa: E402
import reference  # noqa: E402
import reservoir  # noqa: E402

random = np.random.default_rng()


@dataclasses.dataclass
class Job:
    cases: list
    peer: typing.Callable  # a case's result
    prepare: str  # Lua, untimed: `case` as dgca takes it
    tool: str  # Lua, timed once
    work: str  # Lua, timed: the result for `input`
    tolerance: float = 0  # relative


def random_graph(size, density):
    return (random.random((size, size)) < density).astype(float), random.integers(3, size=size)


def grown_graphs(count, make_seed, most_nodes, most_density):
    """Graphs of at least 100 nodes, as random rules leave them after up to 50 steps."""
    while count:
        step, graph = reference.Stepper(reference.random_rule(random, model="v2", states=3)), make_seed()
        for _ in range(50):
            grown = step(graph)
            if len(grown[1]) not in range(1, most_nodes + 1):
                break
            graph = grown
        edges = graph[0].sum() - graph[0].trace()
        if len(graph[1]) >= 100 and 0.003 < edges / graph[0].size < most_density:
            count -= 1
            yield reference.to_json(graph)


def runs(model, states, make_seed, steps, nodes):
    def peer(case):
        seed = reference.from_json(case["seed"])
        return sum(reference.run(reference.Stepper(case["rule"]), seed, steps, nodes)["sizes"])

    cases = [{"rule": reference.random_rule(random, model=model, states=states),
              "seed": reference.to_json(make_seed())} for _ in range(2000)]
    return Job(cases, peer, "{ case.rule, dgca.graph(case.seed) }",
               f"dgca.runner {{ max_steps = {steps}, max_nodes = {nodes} }}",
               """local sizes, sum = tool:run(dgca.rule(input[1]), input[2]):sizes(), 0
                  for step = 1, #sizes do sum = sum + sizes[step] end
                  return sum""")


def explorations():
    def peer(rule):
        found = reference.explore(reference.Stepper(rule), reference.SINGLE, 300, 300)
        return len(found[1]) if found else -1

    return Job([reference.random_rule(random, model="v2", states=3) for _ in range(1000)], peer, "dgca.rule(case)",
               "dgca.runner { max_nodes = 300, max_states = 300 }",
               "local t = tool:explore(input, dgca.graph.single()) return t.complete and #t:arrows() or -1")


def profiles():
    def peer(case):
        edges = [(source - 1, target - 1) for source, target in case["edges"] if source != target]
        graph, totals = igraph.Graph(len(case["states"]), edges, directed=True), []
        for _ in range(500):
            graph.rewire(3 * len(edges))
            totals.append(np.nansum(graph.motifs_randesu(3)))
        return np.mean(totals)

    return Job(list(grown_graphs(20, lambda: reference.SINGLE, 300, 0.03)), peer, "dgca.graph(case)",
               'dgca.analyzer.motifs { shuffles = 500, swaps = 3, null = "degrees" }',
               "return 13 * dgca.stats.mean(tool(input).mean)", 0.02)


def measures(peer, expression):
    """Each side has its graphs made beforehand."""
    cases, made = list(grown_graphs(200, lambda: reference.SINGLE, 300, 0.03)), {}
    for case in cases:
        edges = [(source - 1, target - 1) for source, target in case["edges"] if source != target]
        made[id(case)] = igraph.Graph(len(case["states"]), edges, directed=True)
    return Job(cases, lambda case: peer(made[id(case)]), "dgca.graph(case)", "nil", f"return {expression}", 1e-9)


def reservoirs(graphs):
    series = np.tanh(reservoir.mackey_glass() - 1)

    @np.errstate(all="ignore")
    def peer(case):
        sources, targets = np.transpose(case["edges"]) - 1
        error = reservoir.tuned(sources, targets, np.subtract(case["states"], 1), series)[2].mean()
        return error if error <= 100 else np.inf

    return Job(list(graphs), peer, "dgca.graph(case)",
               "dgca.analyzer.reservoir { task = dgca.task.mackey_glass {} }", "return tool(input).mse", 0.1)


JOBS = {
    "v1": lambda: runs("v1", 5, lambda: reference.ring(random.integers(5, size=8)), 200, 512),
    "v2": lambda: runs("v2", 3, lambda: reference.SINGLE, 256, 300),
    "explore": explorations,
    "motifs": profiles,
    "paths": lambda: measures(igraph.Graph.average_path_length, "input:path_lengths().mean"),
    "clustering": lambda: measures(lambda graph: graph.transitivity_avglocal_undirected("zero"), "input:clustering().mean"),
    "betweenness": lambda: measures(lambda graph: max(graph.betweenness()), "math.max(table.unpack(input:betweenness()))"),
    "esn_grown": lambda: reservoirs(grown_graphs(150, lambda: random_graph(50, 0.025), 500, 0.05)),
    "esn_50": lambda: reservoirs(reference.to_json(random_graph(50, 0.06)) for _ in range(300)),
    "esn_200": lambda: reservoirs(reference.to_json(random_graph(200, 0.015)) for _ in range(100)),
}


def measure(job):
    """The peer's seconds, dgca's seconds, and the share of results on which they agree."""
    start = time.process_time()
    expected = [job.peer(case) for case in job.cases]
    peer_seconds = time.process_time() - start
    script = f"""
        local inputs, results = {{}}, {{}}
        for i, case in ipairs(c) do inputs[i] = {job.prepare} end
        collectgarbage()
        local start = os.clock()
        local tool = {job.tool}
        local function work(input) {job.work} end
        for i, input in ipairs(inputs) do results[i] = work(input) end
        return {{ os.clock() - start, results }}"""
    seconds, results = sorted(harness.one(job.cases, script) for _ in range(5))[2]
    return peer_seconds, seconds, np.isclose(results, expected, rtol=job.tolerance, atol=0).mean()


print(f"{'job':10} {'peer, ms':>10} {'dgca, ms':>10} {'ratio':>8} {'agree':>7}")
for name in sys.argv[1:] or JOBS:
    job = JOBS[name]()
    theirs, ours, agreement = measure(job)
    each = 1000 / len(job.cases)
    print(f"{name:10} {theirs * each:10.3f} {ours * each:10.4f} {theirs / ours:7.1f}x {agreement:7.1%}", flush=True)
