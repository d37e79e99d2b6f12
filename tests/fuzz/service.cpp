#include "core/service/service_check.h"
#include "tests/fuzz/fuzzer.h"

namespace cachestorm {

/// The input as a service file. Its command is never run.
void tryInput(std::string_view input) {
    const Service service = parseService(input, "service.toml");
    require(service.read.target.find_first_of(" \r\n") == std::string::npos);
    const RowIds ids(service, 1, 1);
    require(ids.keyOf(ids.idOf(ids.firstAbsent())) == ids.firstAbsent());
    static_cast<void>(loadToConfirm(planCheck(service), {}));
}

} // namespace cachestorm
