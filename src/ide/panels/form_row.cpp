#include "ide/panels/form_row.h"

namespace sandtable::ide {

FormRow headingRow(std::string key, const QString& text, RowButton button) {
    return {.kind = FormRow::Kind::Heading,
            .key = std::move(key),
            .label = text,
            .button = std::move(button)};
}

FormRow noteRow(std::string key, const QString& text) {
    return {.kind = FormRow::Kind::Note, .key = std::move(key), .text = text};
}

} // namespace sandtable::ide
