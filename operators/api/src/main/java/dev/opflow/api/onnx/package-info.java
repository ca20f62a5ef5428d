/** How a step or a predictor describes itself in ONNX operators, so that its model can leave. */
package dev.opflow.api.onnx;
