package dev.tarn.server;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tarn.cli.Main;
import org.junit.jupiter.api.Test;

class ServerLayeringTest {
  /** In the packed jar the other packages are in a private class loader, out of reach. */
  @Test
  void usesOnlyWhatTheThinJarHasOfTheDriver() {
    noClasses()
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.tarn..")
                .and(
                    not(
                        resideInAnyPackage(
                            "dev.tarn.api..",
                            "dev.tarn.value..",
                            "dev.tarn.setting..",
                            "dev.tarn.spi..",
                            "dev.tarn.jdbc..",
                            "dev.tarn.cli..",
                            "dev.tarn.server.."))))
        .check(
            new ClassFileImporter()
                .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation()));
  }
}
