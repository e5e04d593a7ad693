"""The file through which a run's tasks, its keeper and its last words share the campaign's state."""

from __future__ import annotations

import os
import pickle

from ..._host.atomic_write import write_atomically
from .state import State


class Notebook:
    """It is in the playbook's own temporary folder, which no one else can write."""

    def __init__(self, path: str) -> None:
        self.path = path

    def exists(self) -> bool:
        return os.path.exists(self.path)

    def read(self) -> State:
        with open(self.path, "rb") as file:
            state: State = pickle.load(file)
        return state

    def write(self, state: State) -> None:
        write_atomically(self.path, pickle.dumps(state), private=True)
