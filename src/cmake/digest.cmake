# Writes the C file OUTPUT, which holds a digest of FILES: see src/bind/bundled.h.
foreach(path IN LISTS FILES)
  file(SHA256 ${path} one)
  string(SHA256 digest "${digest} ${path} ${one}")
endforeach()
file(WRITE ${OUTPUT} "#include \"bind/bundled.h\"\nconst char sources_digest[] = \"${digest}\";\n")
