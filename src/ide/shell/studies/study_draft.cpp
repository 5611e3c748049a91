#include "ide/shell/studies/study_draft.h"

#include "core/json_comments.h"
#include "core/json_text.h"

namespace sandtable::ide {

StudyDraft::StudyDraft(Path file, Json content, std::string onDisk)
    : file_(std::move(file)),
      versions_(1, content),
      saved_(std::move(content)),
      onDisk_(std::move(onDisk)) {}

std::unique_ptr<StudyDraft> StudyDraft::read(const Path& file, Diagnostics& diagnostics) {
    const std::optional<std::string> text = readTextFile(file, diagnostics);
    const auto json = text ? parseJson(*text, displayPath(file), diagnostics) : std::nullopt;
    if (json && !json->isObject()) {
        diagnostics.error({displayPath(file), json->at}, "a study must be an object");
    }
    return text && json && json->isObject() ? std::make_unique<StudyDraft>(file, *json, *text)
                                            : nullptr;
}

bool StudyDraft::isOutOfDate() const {
    Diagnostics ignored;
    return readTextFile(file_, ignored).value_or(onDisk_) != onDisk_;
}

Setting StudyDraft::whole() {
    return {{},
            [this]() -> const Json& { return content(); },
            [this](const std::optional<Json>& value) { take(value.value_or(Json::Object{})); }};
}

void StudyDraft::take(Json content) {
    if (content != versions_[current_]) {
        versions_.resize(++current_);
        versions_.push_back(std::move(content));
    }
    emit changed();
}

void StudyDraft::undo() {
    current_ -= current_ > 0 ? 1 : 0;
    emit changed();
}

void StudyDraft::redo() {
    current_ += current_ + 1 < versions_.size() ? 1 : 0;
    emit changed();
}

bool StudyDraft::reload(Diagnostics& diagnostics) {
    const std::unique_ptr<StudyDraft> fresh = read(file_, diagnostics);
    if (fresh) {
        saved_ = fresh->saved_;
        onDisk_ = fresh->onDisk_;
        take(saved_);
    }
    return fresh != nullptr;
}

std::vector<std::string> StudyDraft::commentsThatSavingDrops() const {
    return withCommentsOf(onDisk_, formatJson(content())).dropped;
}

bool StudyDraft::save(Diagnostics& diagnostics) {
    const std::string text = withCommentsOf(onDisk_, formatJson(content())).text;
    if (!writeFile(file_, text, diagnostics)) {
        return false;
    }
    saved_ = content();
    onDisk_ = text;
    emit changed();
    return true;
}

} // namespace sandtable::ide
