package dev.tarn.catalog.metastore;

/** The metastore's rows for the length of one transaction. */
public final class CatalogRows {
  private final Sql sql;
  private final StoredPaths paths;

  CatalogRows(Sql sql, StoredPaths paths) {
    this.sql = sql;
    this.paths = paths;
  }

  public DatabaseRows databases() {
    return new DatabaseRows(sql, paths);
  }

  public TableRows tables() {
    return new TableRows(sql, paths);
  }

  public PartitionRows partitions() {
    return new PartitionRows(sql, paths);
  }

  public FolderRows ownedFolders() {
    return new FolderRows(sql, paths);
  }

  public TenantRows tenants() {
    return new TenantRows(sql, paths);
  }

  public OperationRows operations() {
    return new OperationRows(sql);
  }

  /**
   * Returns how many operations have begun to move files. A listing is sound if this did not change
   * meanwhile.
   */
  public long publications() {
    return sql.number("SELECT publications FROM store");
  }

  public void countPublication() {
    sql.update("UPDATE store SET publications = publications + 1");
  }
}
