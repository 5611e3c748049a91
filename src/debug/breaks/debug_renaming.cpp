#include "debug/breaks/debug_renaming.h"

#include "compile/refactor/renamer.h"

namespace sandtable {

DebugFile renamedInDebugFile(DebugFile content, const Project& project, const Catalog& catalog,
                             const ProjectSymbol& symbol, const std::string& name) {
    const Renamer renamer(project, catalog, symbol, name);
    const auto follow = [&](std::string& expression, std::string& object, Path& file) {
        expression = renamer.renamedExpression(expression, file);
        if (symbol.kind == ProjectSymbol::Kind::Object) {
            object = renamer.own().appliedTo(object).value_or(object);
        } else if (symbol.isFile() && file == symbol.file) {
            file = renamedPath(symbol, name);
        }
    };
    for (Breakpoint& breakpoint : content.breakpoints) {
        if (breakpoint.on == BreakOn::Variable || breakpoint.on == BreakOn::Expression) {
            breakpoint.subject = renamer.renamedExpression(breakpoint.subject, breakpoint.file);
        }
        follow(breakpoint.condition, breakpoint.who, breakpoint.file);
    }
    for (Watch& watch : content.watches) {
        follow(watch.expression, watch.entity, watch.file);
    }
    return content;
}

} // namespace sandtable
