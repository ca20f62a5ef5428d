"""What a user would write in Python to serve the pipelines in the folder PIPELINES."""

import os
from pathlib import Path
from typing import Any

import joblib
import pandas as pd
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse

app = FastAPI()
pipelines = {
    file.stem: joblib.load(file) for file in Path(os.environ["PIPELINES"]).glob("*.joblib")
}


# Without a model of the request to validate, and without a hop to a thread: FastAPI's quickest way.
@app.post("/v1/models/{name}:predict")
async def predict(name: str, request: Request) -> Any:
    pipeline = pipelines[name]
    classes = pipeline.classes_.tolist()
    shares = pipeline.predict_proba(pd.DataFrame((await request.json())["instances"]))
    predictions = [
        {
            "prediction": classes[row.argmax()],
            "confidence": float(row.max()),
            "probabilities": dict(zip(classes, row.tolist(), strict=True)),
        }
        for row in shares
    ]
    return JSONResponse({"predictions": predictions})
