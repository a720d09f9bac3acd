package dev.tarn.command.state;

import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.store.Location;
import dev.tarn.table.Transaction;
import java.util.HashMap;
import java.util.Map;

/** Everything that one connection's statements leave behind for its later ones. */
public final class ConnectionState implements AutoCloseable {
  private final Settings initialSettings;
  private final Transaction transaction;
  private final TemporaryViews views;
  private final Variables variables = new Variables();
  private final RowCache cache = new RowCache();
  private volatile Settings settings;
  private volatile String database = DatabaseDefinition.DEFAULT;

  public ConnectionState(Location warehouse, Transaction transaction, Settings initialSettings) {
    this.transaction = transaction;
    Map<String, String> values = new HashMap<>(initialSettings.values());
    values.put(Setting.WAREHOUSE_DIR.key(), warehouse.uri());
    this.initialSettings = new Settings(values);
    this.settings = this.initialSettings;
    this.views = new TemporaryViews(warehouse);
  }

  public Settings settings() {
    return settings;
  }

  public synchronized void set(String key, String value) {
    settings = settings.with(key, value);
  }

  /** Gives a value to a variable for substitution. */
  public synchronized void setVariable(String name, String value) {
    settings = settings.withVariable(name, value);
  }

  /** Puts one setting back as it was when the connection opened. */
  public synchronized void reset(String key) {
    settings = settings.reset(key, initialSettings);
  }

  public synchronized void resetAll() {
    settings = initialSettings;
  }

  public String database() {
    return database;
  }

  public void use(String newDatabase) {
    database = newDatabase;
  }

  public TemporaryViews views() {
    return views;
  }

  public Variables variables() {
    return variables;
  }

  public Transaction transaction() {
    return transaction;
  }

  public RowCache cache() {
    return cache;
  }

  @Override
  public void close() {
    transaction.rollback();
    views.close();
    cache.clear();
  }
}
