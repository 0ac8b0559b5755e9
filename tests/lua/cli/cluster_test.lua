-- Starting within a job's limits. unit/cluster_test.c has control groups and locks.
local support = require "support"
local test, equal = support.test, support.equal

local function printed(variables, expression)
  local command = "env -i %s %s -e %s"
  return (
    support.shell(
      command:format(variables, support.dgca, support.quote("print(" .. expression .. ")"))
    )
  )
end

test("libraries are told to use one thread, whatever the environment says", function()
  local asked = 'os.getenv "OPENBLAS_NUM_THREADS", os.getenv "A", os.getenv "B"'
  equal(printed("OPENBLAS_NUM_THREADS=64 AB=2 A=3", asked), "64\t3\tnil\n")
  if not io.open "/proc/self/status" then return end
  local threads = 'io.open("/proc/self/status"):read("a"):match "Threads:%s*(%d+)"'
  equal(printed("OPENBLAS_NUM_THREADS=64", threads), "1\n")
end)

test("Slurm's cores and memory are heeded", function()
  local job = "SLURM_CPUS_PER_TASK=1 SLURM_MEM_PER_CPU=200"
  equal(
    printed(job, 'dgca.workers "auto", dgca.memory_limit(), dgca.memory_limit(900)'),
    "1\t150\t900\n"
  )
  job = "SLURM_CPUS_ON_NODE=1 SLURM_MEM_PER_NODE=1G"
  equal(printed(job, 'dgca.workers "auto", dgca.memory_limit()'), "1\t768\n")
end)

test("a limit on address space is heeded, and hangs nothing", function()
  if support.sanitized then return end
  local script = "print(dgca.memory_limit()) "
    .. "local mb = ('x'):rep(1 << 20) pcall(function() for i = 1, 1024 do _G[i] = mb .. i end end) "
    .. "for i = 1, 40 do _G[i] = nil end collectgarbage() "
    .. "dgca.analyzer.reservoir { task = dgca.task.narma() }(dgca.graph.random(60, 0.1))"
  local command = "ulimit -v 1048576; timeout -s KILL 60 %s -e %s 2>&1"
  local output = support.shell(command:format(support.dgca, support.quote(script)))
  assert(output:find "768\n" and output:find "not enough memory for linear algebra", output)
end)

test("the kernel is registered by its full path, when started by its name", function()
  if not io.open(support.program .. "-kernel") then os.exit(77) end
  local folder = support.directory()
  local command =
    "cd %s && mkdir -p a/dgca-kernel b && ln -s %s-kernel b/dgca-kernel && PATH=a:b dgca-kernel --install --prefix ."
  equal(select(2, support.shell(command:format(folder, support.dgca))), 0)
  assert(
    support.read(folder .. "/share/jupyter/kernels/dgca/kernel.json"):find '"/[^"]*/dgca%-kernel"'
  )
end)
