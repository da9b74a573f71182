#include "editor/script/lua_highlighter.h"

#include "viewer/theme.h"

#include <QRegularExpression>

namespace orrery {
namespace {

/// Any other state of a block is twice the level of its open long bracket, plus one if that is a comment.
constexpr int plainState = -1;

enum Group : std::uint8_t { LongDashes = 1, LongLevel, Comment, Text, Number, Name, Call };

const QRegularExpression& token() {
    static const QRegularExpression pattern(R"((--)?\[(=*)\[)"
                                            R"(|(--.*))"
                                            R"(|("(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?))"
                                            R"(|(0[xX][[:xdigit:].]+(?:[pP][-+]?\d+)?|\d+\.?\d*(?:[eE][-+]?\d+)?))"
                                            R"(|([A-Za-z_]\w*+)(?=(\s*[({])?))");
    return pattern;
}

QColor textColor() {
    return theme().axes[1].darker(theme().isDark ? 100 : 125);
}

} // namespace

const QStringList& LuaHighlighter::keywords() {
    static const QStringList words = QString("and break do else elseif end false for function goto if in local nil not "
                                             "or repeat return then true until while")
                                         .split(' ');
    return words;
}

void LuaHighlighter::highlightBlock(const QString& text) {
    setCurrentBlockState(previousBlockState());
    qsizetype next = currentBlockState() == plainState ? 0 : colourLongBracket(text, 0, 0);
    while (next < text.size()) {
        const QRegularExpressionMatch match = token().match(text, next);
        if (!match.hasMatch())
            return;
        const auto has = [&](Group group) { return match.capturedStart(group) >= 0; };
        const qsizetype start = match.capturedStart();
        next = match.capturedEnd();
        if (has(LongLevel)) {
            setCurrentBlockState(2 * static_cast<int>(match.capturedLength(LongLevel)) + (has(LongDashes) ? 1 : 0));
            next = colourLongBracket(text, start, next);
        } else if (has(Comment)) {
            colour(start, next, theme().dimText);
        } else if (has(Text)) {
            colour(start, next, textColor());
        } else if (has(Number)) {
            colour(start, next, theme().keyed);
        } else if (keywords().contains(match.capturedView(Name))) {
            colour(start, next, theme().accent);
        } else if (has(Call)) {
            colour(start, next, theme().simulated);
        }
    }
}

qsizetype LuaHighlighter::colourLongBracket(const QString& text, qsizetype start, qsizetype inside) {
    const int state = currentBlockState();
    const QString closer = ']' + QString(state / 2, '=') + ']';
    const qsizetype found = text.indexOf(closer, inside);
    const qsizetype end = found < 0 ? text.size() : found + closer.size();
    colour(start, end, state % 2 == 1 ? theme().dimText : textColor());
    if (found >= 0)
        setCurrentBlockState(plainState);
    return end;
}

void LuaHighlighter::colour(qsizetype start, qsizetype end, const QColor& color) {
    setFormat(static_cast<int>(start), static_cast<int>(end - start), color);
}

} // namespace orrery
