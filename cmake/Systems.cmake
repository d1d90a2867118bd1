# The systems of a build, by their folders in cpp/systems. Within a phase of the step they take
# their turns in this order, and each comes after those that it uses.
set(systems
  # The others use these three.
  vessel
  collider
  free_liquid
  # Any of these can be left out by deleting its line.
  pipe
  pour
  churn
  floating
  rods
  smoke
  particles
  flip
)

# Those of decant/lite. It keeps the particles for its spills, and `absent` answers for the rest.
set(lite_systems ${systems} absent)
list(REMOVE_ITEM lite_systems churn rods smoke flip)

# Writes systems/system_list.h under a folder of the build, for the systems that follow. The one
# header <words>_system.h of each declares the class <Words>System.
function(decant_write_system_list folder)
  set(system_includes "")
  set(system_classes "")
  foreach(system IN LISTS ARGN)
    file(GLOB header RELATIVE "${PROJECT_SOURCE_DIR}/cpp" "cpp/systems/${system}/*_system.h")
    if(NOT header)
      message(FATAL_ERROR "The system ${system} needs a header cpp/systems/${system}/*_system.h.")
    endif()
    cmake_path(GET header STEM stem)
    string(REPLACE "_" ";" words "${stem}")
    set(class "")
    foreach(word IN LISTS words)
      string(SUBSTRING "${word}" 0 1 initial)
      string(SUBSTRING "${word}" 1 -1 rest)
      string(TOUPPER "${initial}" initial)
      string(APPEND class "${initial}${rest}")
    endforeach()
    string(APPEND system_includes "#include \"${header}\"\n")
    string(APPEND system_classes " apply(${class})")
  endforeach()
  configure_file(cpp/systems/system_list.h.in ${folder}/systems/system_list.h @ONLY)
endfunction()

decant_write_system_list(generated ${systems})

file(GLOB left_out_systems LIST_DIRECTORIES true RELATIVE "${PROJECT_SOURCE_DIR}/cpp/systems"
  "cpp/systems/*")
list(FILTER left_out_systems EXCLUDE REGEX "[.]")
list(REMOVE_ITEM left_out_systems common absent ${systems})

# Takes out of a list of sources what is named after a system that is left out: its folder, its
# solver's folder, its meshers, its bindings and its tests.
function(decant_drop_left_out sources)
  foreach(system IN LISTS left_out_systems)
    list(FILTER ${sources} EXCLUDE REGEX
      "/(systems|solvers|meshing|bindings)/${system}(/[a-z_/]+|_[a-z_]+)?[.]cpp$")
  endforeach()
  set(${sources} "${${sources}}" PARENT_SCOPE)
endfunction()
