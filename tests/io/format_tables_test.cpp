#include "engine/io/export/export_formats.h"
#include "engine/io/import_formats.h"
#include "engine/io/model_source.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QRegularExpression>

namespace orrery::test {

class FormatTablesTest : public QObject {
    Q_OBJECT

    /// What the pattern captures in a file of packaging/desktop.
    static QString declaredIn(const QString& name, const QString& pattern) {
        QFile file("packaging/desktop/" + name);
        return file.open(QIODevice::ReadOnly) ? QRegularExpression(pattern).match(file.readAll()).captured(1) : "";
    }

private slots:
    void theDesktopEntryOpensScenesAndTheListedMediaTypes() {
        QStringList wanted{declaredIn("orrery-mime.xml", "<mime-type type=.([a-z/-]+)")};
        QCOMPARE(declaredIn("local.orrery.Orrery.metainfo.xml", "<mediatype>([^<]+)"), wanted.front());
        for (const ImportFormat& format : importFormats())
            wanted << format.mediaTypes;
        QStringList offered = declaredIn("local.orrery.Orrery.desktop", "MimeType=(.*);").split(';');
        wanted.sort();
        offered.sort();
        QCOMPARE(offered, wanted);
    }

    void eachSuffixLeadsToItsOwnRowInAnyLetterCase() {
        for (const ImportFormat& format : importFormats())
            for (const QString& suffix : format.suffixes)
                QVERIFY2(importFormatOf("a.b/model." + suffix.toUpper()) == &format, qPrintable(suffix));
        QVERIFY(!importFormatOf("model.txt") && !importFormatOf("obj"));
        QVERIFY(ModelSource{"bracket.STL"}.lacksUnits() && !ModelSource{"fox.glb"}.lacksUnits());
    }

    void whatIsExportedCanBeImportedAndTakesAxesIfItLacksUnits() {
        for (const ExportFormat& written : exportFormats()) {
            const ImportFormat* read = importFormatOf(QString::fromStdString(fmt::format("a.{}", written.suffix)));
            QVERIFY(read);
            QCOMPARE(read->lacksUnits, !written.isAnimated);
        }
    }
};

ORRERY_SUITE(FormatTablesTest)

} // namespace orrery::test

#include "format_tables_test.moc"
