#pragma once

#include "tests/support/scratch_folder.h"

#include <QLocale>
#include <QProcess>

#include <clocale>

namespace orrery::test {

/// While it lives, this process and those that it starts write one and a half as 1,5.
class CommaLocale {
public:
    CommaLocale() {
        const QString source = folder_.write(
            "source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3;3\nEND LC_NUMERIC\n");
        QProcess compiler;
        compiler.start("localedef", {"--force", "-f", "UTF-8", "-i", source, folder_.path("de_DE")});
        compiler.waitForFinished(120'000);
        qputenv("LOCPATH", folder_.path("").toLocal8Bit());
        qputenv("LANG", "C.UTF-8");
        qputenv("LC_NUMERIC", "de_DE");
        qunsetenv("LC_ALL");
        QLocale::setDefault(QLocale::German);
        if (!std::setlocale(LC_NUMERIC, "") || std::to_string(1.5) != "1,500000")
            throw std::runtime_error("localedef made no locale with a decimal comma; it needs the package locales");
    }
    CommaLocale(const CommaLocale&) = delete;
    CommaLocale& operator=(const CommaLocale&) = delete;

    ~CommaLocale() {
        for (const char* name : {"LOCPATH", "LANG", "LC_NUMERIC", "LC_ALL"})
            environment_.contains(name) ? qputenv(name, environment_.value(name).toLocal8Bit()) : qunsetenv(name);
        QLocale::setDefault(QLocale::system());
        std::setlocale(LC_NUMERIC, "");
    }

private:
    ScratchFolder folder_;
    QProcessEnvironment environment_ = QProcessEnvironment::systemEnvironment();
};

} // namespace orrery::test
