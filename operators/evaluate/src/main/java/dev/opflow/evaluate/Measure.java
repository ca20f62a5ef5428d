package dev.opflow.evaluate;

/** The figures of a report, in the order in which they are shown. */
enum Measure {
  ROWS("rows", "Rows"),
  ACCURACY("accuracy", "Accuracy"),
  PRECISION("precision", "Precision (positive class)"),
  RECALL("recall", "Recall (positive class)"),
  F1("f1", "F1 (positive class)"),
  PRECISION_WEIGHTED("precisionWeighted", "Precision (weighted)"),
  RECALL_WEIGHTED("recallWeighted", "Recall (weighted)"),
  F1_WEIGHTED("f1Weighted", "F1 (weighted)"),
  PRECISION_MACRO("precisionMacro", "Precision (macro)"),
  RECALL_MACRO("recallMacro", "Recall (macro)"),
  F1_MACRO("f1Macro", "F1 (macro)"),
  LOG_LOSS("logLoss", "Log loss"),
  ROC_AUC("rocAuc", "ROC AUC"),
  AVERAGE_PRECISION("averagePrecision", "Average precision"),
  R2("r2", "R²"),
  MAE("mae", "MAE"),
  MSE("mse", "MSE"),
  RMSE("rmse", "RMSE"),
  MAPE("mape", "MAPE (%)"),
  SMAPE("smape", "SMAPE (%)");

  private final String key;
  private final String title;

  Measure(String key, String title) {
    this.key = key;
    this.title = title;
  }

  /** The name in the report. */
  String key() {
    return key;
  }

  /** The name that people see. */
  String title() {
    return title;
  }
}
