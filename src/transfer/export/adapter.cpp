#include "transfer/export/adapter.h"

#include "expr/python.h"
#include "transfer/export/python_outline.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::string_view adapterHeading = R"py(# -*- coding: utf-8 -*-
"""Connects the exported HTNs to your simulation. It runs under Jython 2.7.

This file is yours. Sandtable never changes what is here; an export only appends the functions that
are missing. Replace each `raise NotImplementedError` with calls into your simulation.

`goal` is the HTN that is being walked, and `goal.entity` the st.Object that runs it.

Values have these types:
    number                      a float or an int; distances are in meters, and times in seconds
    text                        unicode, or str if it is ASCII
    position                    st.Position, with x east and y north
    entity, unit, route, area   st.Object, with name and kind
    place                       st.Position, or st.Object if it should follow that object
    group                       a list of st.Object, each an entity or a unit

A lasting action returns an order: any object with
    status      "running", "succeeded" or "failed"; when it ends, the HTN must replan
    cancel()    stops the action
    collect()   hands over its results; needed only if the function takes `out`
"""

import sandtable_support as st
)py";

/// The stub under a test that keeps it from hiding an imported function of the same name.
std::string guardedStub(const AdapterFunction& function) {
    std::string text = fmt::format("if {} not in globals():\n", pythonText(function.name));
    for (const char c : function.stub) {
        text += text.ends_with('\n') && c != '\n' ? "    " : "";
        text += c;
    }
    return text;
}

std::string withWindowsLineEnds(std::string_view text) {
    std::string result;
    for (const char c : text) {
        result += c == '\n' ? "\r\n" : std::string(1, c);
    }
    return result;
}

} // namespace

std::optional<std::string> readAdapter(const Path& folder, Diagnostics& diagnostics) {
    const Path path = folder / adapterFileName;
    std::error_code error;
    if (folder.empty() || (!std::filesystem::exists(path, error) && !error)) {
        return "";
    }
    Diagnostics ignored;
    std::optional<std::string> bytes = readBytes(path, maxTextFileBytes, ignored);
    if (!bytes) {
        diagnostics.error(
            {displayPath(path)}, "cannot read the adapter",
            fmt::format("it must be a readable file of at most {} MiB", maxTextFileBytes >> 20U));
        return std::nullopt;
    }
    if (bytes->find('\0') != std::string::npos) {
        diagnostics.error({displayPath(path)}, "the adapter is not text that Jython can read",
                          "save it as UTF-8");
        return std::nullopt;
    }
    return bytes;
}

std::string completeAdapter(std::string adapter, std::span<const AdapterFunction> functions) {
    if (adapter.empty()) {
        adapter = adapterHeading;
    }
    const PythonOutline outline(adapter);
    std::string added;
    for (const AdapterFunction& function : functions) {
        if (outline.defines(function.name)) {
            continue;
        }
        added += "\n\n" + (outline.importsAll() ? guardedStub(function) : function.stub);
    }
    if (added.empty()) {
        return adapter;
    }
    if (!outline.defines("st")) {
        added.insert(0, "\n\nimport sandtable_support as st\n");
    }
    if (!adapter.ends_with('\n')) {
        added.insert(0, "\n");
    }
    return adapter +
           (adapter.find("\r\n") == std::string::npos ? added : withWindowsLineEnds(added));
}

} // namespace sandtable
