# Brings CATALOGUE in line with the strings under SOURCE_DIR. Needs LUPDATE and WORK_DIR too.
cmake_minimum_required(VERSION 3.25)

set(found ${WORK_DIR}/found.ts)
file(MAKE_DIRECTORY ${WORK_DIR})
file(REMOVE ${found})
execute_process(
  COMMAND ${LUPDATE} -silent -I . -extensions cpp,h core app ui -locations none
          -target-language zh_CN -ts ${found}
  WORKING_DIRECTORY ${SOURCE_DIR} ERROR_VARIABLE complaints COMMAND_ERROR_IS_FATAL ANY)

# lupdate takes some functions that return a std:: type for members of std, and then files
# Message::tr under "Message". At run time every context is in our namespace.
file(READ ${found} strings)
string(REGEX REPLACE "<name>([A-Z])" "<name>cachestorm::\\1" strings "${strings}")
file(WRITE ${found} "${strings}")

# Any other complaint means a string that would stay in English.
string(REGEX REPLACE "[^\n]*(Qualifying with unknown|'cachestorm::Message' lacks Q_OBJECT)[^\n]*\n"
       "" complaints "${complaints}")
if(complaints)
  message(FATAL_ERROR "${complaints}")
endif()

execute_process(
  COMMAND ${LUPDATE} -silent ${found} -locations none -no-obsolete -disable-heuristic similartext
          -disable-heuristic number -target-language zh_CN -ts ${CATALOGUE}
  COMMAND_ERROR_IS_FATAL ANY)
