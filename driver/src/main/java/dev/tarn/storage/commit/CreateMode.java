package dev.tarn.storage.commit;

/** What creating a table does when the name is taken, or free. */
public enum CreateMode {
  CREATE,
  IF_NOT_EXISTS,
  REPLACE,
  CREATE_OR_REPLACE
}
