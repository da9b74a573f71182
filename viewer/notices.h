#pragma once

#include <QFrame>

#include <functional>
#include <map>
#include <vector>

class QVBoxLayout;

namespace orrery {

struct Notice {
    enum class Kind : std::uint8_t { Information, Warning, Error };
    struct Choice {
        QString label;
        std::function<void()> choose; // The notice closes first.
    };

    Kind kind = Kind::Information;
    QString text; // Plain text.
    std::vector<Choice> choices;
    bool fades = false;         // Closes by itself after a few seconds.
    bool showsProgress = false; // It has a bar, and cannot be dismissed.
};

/// Messages and offers that float over the bottom of their parent without blocking anything, one for each topic.
class Notices : public QWidget {
    Q_OBJECT
public:
    explicit Notices(QWidget* parent);

    void post(const QString& topic, const Notice& notice);
    void withdraw(const QString& topic);
    /// Does nothing unless the topic's notice shows progress.
    void setProgress(const QString& topic, double fraction, const QString& activity);
    /// Empty if the topic has no notice.
    QString textOf(const QString& topic) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QVBoxLayout* layout_;
    std::map<QString, QFrame*> cards_;
};

} // namespace orrery
