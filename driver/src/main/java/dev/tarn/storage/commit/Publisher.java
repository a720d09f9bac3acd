package dev.tarn.storage.commit;

/** Makes commits visible, each batch wholly or not at all, and recovers from writers that died. */
public interface Publisher {
  Publication begin();

  /** Takes back what dead writers left half done, and removes the files that they staged. */
  void recover();
}
