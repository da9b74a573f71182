#pragma once

#include "editor/files/document_files.h"
#include "editor/files/recovery_file.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "viewer/notices.h"

#include <QAbstractItemView>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>

/// For tests of files, whose scenes are one box and differ in its x.
namespace orrery::test {

inline std::string boxText(int x) {
    return sceneText(
        fmt::format(R"({{"id": 1, "name": "Box", "position": [{}, 0, 0], "shape": {{"type": "box"}}}})", x));
}

inline Scene boxAt(int x) {
    return must(readScene(boxText(x))).scene;
}

inline double xOf(const Scene& scene) {
    return scene.node(idIn(scene, "/Box")).get(attr::position).x;
}

inline double xIn(const QString& file) {
    return xOf(must(openScene(file)).scene);
}

inline QFileInfoList inRecoveryFolder(const QString& pattern = "*") {
    return QDir(RecoveryFile::folder()).entryInfoList({pattern}, QDir::Files);
}

/// Where the box is in each recovery file.
inline QList<double> autosaved() {
    QList<double> places;
    for (const QFileInfo& file : inRecoveryFolder("*.orrery"))
        if (const auto loaded = openScene(file.filePath()))
            places.push_back(xOf(loaded->scene));
    std::sort(places.begin(), places.end());
    return places;
}

inline void writeInPlace(const QString& path, const std::string& text) {
    QFile file(path);
    QVERIFY(file.open(QIODevice::WriteOnly));
    file.write(text.c_str());
}

/// As much of a window as files need.
struct Desk {
    Desk() {
        window.resize(800, 600);
        window.show();
    }

    bool becomesIdle() const {
        return QTest::qWaitFor([this] { return !files.isBusy(); }, 20'000);
    }
    bool opens(const QString& path) {
        const QSignalSpy opened(&files, &DocumentFiles::opened);
        files.open(path);
        return becomesIdle() && opened.size() == 1;
    }
    void moveBox(int x) { document.apply("Move", Result<Scene>(boxAt(x))); }
    double x() const { return xOf(document.scene()); }
    std::string notice(const QString& topic) const { return notices.textOf(topic).toStdString(); }

    template <class Widget>
    QList<Widget*> shown() const {
        QList<Widget*> widgets = window.findChildren<Widget*>();
        widgets.removeIf([](const Widget* widget) { return !widget->isVisible(); });
        return widgets;
    }
    /// Waits for a button of this name, in a notice or a dialog.
    bool press(const QString& label) const {
        const auto find = [&]() -> QPushButton* {
            for (QPushButton* button : shown<QPushButton>())
                if (button->text().remove('&') == label)
                    return button;
            return nullptr;
        };
        if (!QTest::qWaitFor([&] { return find() != nullptr; }, 20'000))
            return false;
        QTest::mouseClick(find(), Qt::LeftButton);
        return true;
    }
    bool chooseFile(const QString& path) const {
        const QList<QFileDialog*> dialogs = shown<QFileDialog>();
        if (dialogs.size() != 1)
            return false;
        // Typing does this only with the focus, which needs a window manager.
        dialogs.front()->findChild<QAbstractItemView*>("listView")->clearSelection();
        auto* field = dialogs.front()->findChild<QLineEdit*>("fileNameEdit");
        field->setText(path);
        QTest::keyClick(field, Qt::Key_Return);
        return true;
    }

    QWidget window;
    Notices notices{&window};
    Workspace workspace;
    Document document{workspace};
    DocumentFiles files{document, notices, window};
};

} // namespace orrery::test
