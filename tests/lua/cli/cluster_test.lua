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
  equal(printed("OPENBLAS_NUM_THREADS=64 AB=2 A=3", asked), "1\t3\tnil\n")
  if not io.open "/proc/self/status" then return end
  equal(printed("", 'io.open("/proc/self/status"):read("a"):match "Threads:%s*(%d+)"'), "1\n")
end)

test("Slurm's cores and memory are heeded", function()
  local job = "SLURM_CPUS_PER_TASK=1 SLURM_MEM_PER_CPU=200"
  equal(
    printed(job, 'dgca.workers "auto", dgca.memory_limit(), dgca.memory_limit(900)'),
    "1\t150\t900\n"
  )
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
