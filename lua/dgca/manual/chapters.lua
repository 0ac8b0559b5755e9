-- The chapters of help() and of the reference. A topic's part is in meta/TOPIC and in TOPIC.

---@return { name: string, title: string, topics: string[] }
local function chapter(name, title, ...) return { name = name, title = title, topics = { ... } } end

return {
  chapter("basics", "Help, saving, limits and analyzers", "dgca", "manual", "analyzer"),
  chapter("graphs", "Graphs", "graph"),
  chapter("rules", "Rules, runs and the zoo", "rule", "run", "zoo"),
  chapter("reading", "Reading and writing rules", "explain", "growth", "construct"),
  chapter("numbers", "Random numbers and statistics", "random", "stats"),
  chapter("optimisers", "Optimisers", "optimise"),
  chapter("experiments", "Experiments and parallel work", "parallel", "experiment", "replicate"),
  chapter("files", "Graph files and tables", "format"),
  chapter("measures", "Measures and models of networks", "measure"),
  chapter("motifs", "Motifs and modules", "motif"),
  chapter("transitions", "Transition graphs", "transition"),
  chapter("reservoirs", "Networks that compute and act", "network", "reservoir", "control"),
  chapter("grammars", "Graph grammars", "grammar"),
  chapter("perturbation", "Perturbation and worlds", "perturb", "world"),
  chapter("pictures", "Drawings, charts and reports", "picture", "report"),
}
