"""Learns what comes next and when with LightGBM, from the intervals on stdin. Only the boosting is timed."""
import json
import sys
import time
from collections import defaultdict

import lightgbm
import numpy as np

SETTINGS = dict(num_leaves=15, learning_rate=0.05, min_data_in_leaf=10, feature_fraction=0.7, lambda_l2=5,
                num_threads=1, verbose=-1, seed=1)
DAY = 86400
job = json.load(sys.stdin)
actions = {name: at for at, name in enumerate(sorted({one["action"] for one in job["training"]}))}
outcomes = {}


def table_of(intervals):
    """For each point: the latest three outcomes and gaps, each action's count and ages, and the clock."""
    moments = defaultdict(lambda: defaultdict(lambda: ([], [])))
    for one in intervals:
        for edge, key in enumerate(("start", "end")):
            moments[one.get("recording")][one[key]][edge].append(one["action"])
    rows, came, waits = [], [], []
    for times in moments.values():
        now, latest, gaps = np.nan, [np.nan] * 3, [np.nan] * 3
        counts, edges = np.zeros(len(actions)), np.full((2, len(actions)), np.nan)
        for moment in sorted(times):
            if started := times[moment][0]:
                rows.append([*latest, *gaps, *counts, *(now - edges).ravel(), now % DAY, now % (7 * DAY)])
                came.append(outcomes.setdefault(tuple(sorted(started)), len(outcomes)))
                waits.append(np.log1p(moment - now))
                latest, gaps = [came[-1], *latest[:2]], [moment - now, *gaps[:2]]
            for edge, names in enumerate(times[moment]):
                for action in (actions[name] for name in names if name in actions):
                    edges[edge, action] = moment
                    counts[action] += edge == 0
            now = moment
    return np.array(rows), np.array(came), np.array(waits)


def boost(x, y, **objective):
    """Stops early on the last fifth, and then fits again on all."""
    settings, cut = {**SETTINGS, **objective}, len(y) * 4 // 5
    table = lambda part, **more: lightgbm.Dataset(x[part], y[part], categorical_feature=[0, 1, 2], **more)
    first = table(slice(cut))
    trial = lightgbm.train(settings, first, 1000, valid_sets=[table(slice(cut, None), reference=first)],
                           callbacks=[lightgbm.early_stopping(15, verbose=False)])
    return lightgbm.train(settings, table(slice(None)), trial.best_iteration)


x, came, waits = table_of(job["training"])
known = ~np.isnan(waits)
began = time.process_time()
what = boost(x, came, objective="multiclass", num_class=len(outcomes))
when = boost(x[known], waits[known], objective="l1")
seconds = time.process_time() - began
x, came, waits = table_of(job["test"])
hit_rate, wait_error = (what.predict(x).argmax(1) == came).mean(), np.nanmean(abs(when.predict(x) - waits))
json.dump({"seconds": seconds, "hitRate": hit_rate, "waitError": wait_error}, sys.stdout)
