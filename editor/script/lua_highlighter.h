#pragma once

#include <QSyntaxHighlighter>

namespace orrery {

/// Colours Lua in the theme's colours. Call `rehighlight` when those change.
class LuaHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

    static const QStringList& keywords();

protected:
    void highlightBlock(const QString& text) override;

private:
    /// Returns where the long string or comment that the block's state stands for ends in this line.
    qsizetype colourLongBracket(const QString& text, qsizetype start, qsizetype inside);
    void colour(qsizetype start, qsizetype end, const QColor& color);
};

} // namespace orrery
