/** Plain data, of which steps and models are made so that the engine can compare and store them. */
package dev.opflow.api.plain;
