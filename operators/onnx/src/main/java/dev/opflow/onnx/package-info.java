/** Writes a model, with the steps behind its features, as one ONNX file. */
package dev.opflow.onnx;
