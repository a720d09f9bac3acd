package dev.tarn.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.Version;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.flywaydb.core.Flyway;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;

/** Libraries that change rows and use transactions, with no setting that is for Tarn. */
@ParameterizedClass(name = "remote: {0}")
@ValueSource(booleans = {false, true})
class FrameworksIT {
  @Parameter boolean remote;
  @TempDir Path folder;
  private ServerProcess server;
  private final HikariDataSource pool = new HikariDataSource();
  private final JdbcTemplate jdbc = new JdbcTemplate(pool);

  @BeforeEach
  void connect() throws Exception {
    server = remote ? new ServerProcess(folder) : null;
    pool.setJdbcUrl(remote ? server.url() : "jdbc:tarn:" + folder.resolve("embedded"));
  }

  @AfterEach
  void stop() {
    pool.close();
    if (server != null) {
      server.close();
    }
  }

  @EnableTransactionManagement
  static class Bank {
    private final JdbcTemplate jdbc;

    Bank(JdbcTemplate jdbc) {
      this.jdbc = jdbc;
    }

    @Transactional
    public void transfer(int amount) {
      jdbc.update("UPDATE accounts SET balance = balance + ? WHERE id = 1", amount);
      jdbc.update("UPDATE accounts SET balance = balance - ? WHERE id = 0", amount);
      if (jdbc.queryForObject("SELECT min(balance) FROM accounts", Integer.class) < 0) {
        throw new IllegalStateException("overdrawn");
      }
    }
  }

  @Test
  void springCommitsAMethodOrRollsItBack() {
    jdbc.execute("CREATE TABLE accounts USING parquet AS SELECT id, 100 AS balance FROM range(2)");
    try (AnnotationConfigApplicationContext spring = new AnnotationConfigApplicationContext()) {
      spring.registerBean(JdbcTransactionManager.class, () -> new JdbcTransactionManager(pool));
      spring.registerBean(Bank.class, jdbc);
      spring.refresh();
      Bank bank = spring.getBean(Bank.class);
      bank.transfer(60);
      assertThatThrownBy(() -> bank.transfer(60)).hasMessage("overdrawn");
    }
    assertThat(jdbc.queryForList("SELECT balance FROM accounts ORDER BY id", Integer.class))
        .containsExactly(40, 160);
  }

  @Entity(name = "Book")
  static class Book {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @Version int version;
    String title;
    BigDecimal price = new BigDecimal("9.50");
    boolean inPrint = true;
    Instant added = Instant.parse("2024-03-10T10:00:00.123456Z");
    LocalDateTime due = LocalDateTime.parse("2024-03-11T02:30");
  }

  @Entity(name = "Shelf")
  static class Shelf {
    @Id @GeneratedValue Long id;
  }

  @Test
  void hibernatePersistsMergesAndRemoves() {
    Configuration configuration =
        new Configuration()
            .addAnnotatedClass(Book.class)
            .addAnnotatedClass(Shelf.class)
            .setProperty("hibernate.hbm2ddl.auto", "create")
            .setProperty("hibernate.hbm2ddl.halt_on_error", true);
    configuration.getProperties().put("jakarta.persistence.nonJtaDataSource", pool);
    try (SessionFactory sessions = configuration.buildSessionFactory()) {
      List<Book> books = List.of(new Book(), new Book(), new Book());
      sessions.inTransaction(session -> books.forEach(session::persist));
      sessions.inTransaction(session -> session.persist(new Shelf()));
      assertThat(books).map(book -> book.id).containsExactly(1L, 2L, 3L);

      books.get(1).title = "O'Clock \\";
      sessions.inTransaction(session -> session.merge(books.get(1)));
      assertThatThrownBy(() -> sessions.inTransaction(session -> session.merge(books.get(1))))
          .isInstanceOf(OptimisticLockException.class);
      sessions.inTransaction(session -> session.remove(session.find(Book.class, 1L)));

      Book found =
          sessions.fromTransaction(
              session ->
                  session
                      .createQuery("from Book where inPrint = true order by id desc", Book.class)
                      .setFirstResult(1)
                      .setMaxResults(5)
                      .getSingleResult());
      assertThat(found)
          .usingRecursiveComparison()
          .ignoringFields("version")
          .isEqualTo(books.get(1));
    }
    assertThat(jdbc.queryForList("SELECT id FROM shelf", Long.class)).containsExactly(1L);
  }

  @Test
  void flywayRunsEachMigrationOnce() throws IOException {
    Path scripts = Files.createDirectory(folder.resolve("migrations"));
    Files.writeString(
        scripts.resolve("V1__create.sql"),
        "CREATE TABLE notes (id INT, `te;xt` STRING) USING parquet;\n"
            + "INSERT INTO notes VALUES (1, 'it\\'s; here'), (2, \"b;\");");
    Flyway flyway =
        Flyway.configure()
            .dataSource(pool)
            .schemas("app")
            .locations("filesystem:" + scripts)
            .cleanDisabled(false)
            .load();
    assertThat(flyway.migrate().migrationsExecuted).isEqualTo(1);
    assertThat(flyway.migrate().migrationsExecuted).isZero();

    Files.writeString(scripts.resolve("V2__change.sql"), "UPDATE notes SET id = id + 10;");
    CompletableFuture<Integer> rival =
        CompletableFuture.supplyAsync(() -> flyway.migrate().migrationsExecuted);
    assertThat(flyway.migrate().migrationsExecuted + rival.join()).isEqualTo(1);
    assertThat(
            jdbc.queryForList(
                "SELECT concat(id, `te;xt`) FROM app.notes ORDER BY id", String.class))
        .containsExactly("11it's; here", "12b;");
    flyway.clean();
    assertThat(jdbc.queryForList("SHOW DATABASES", String.class)).containsExactly("default");
  }
}
