# -*- coding: utf-8 -*-
"""A user's adapter, whose functions have the parameters of the first release's stubs."""

import sandtable_support as st  # noqa: F401
import site_model


def object_kind(name):
    return site_model.kind_of(name)


def object_position(thing):
    return site_model.position_of(thing)


def Drive(goal, target, pace="cruise", within=0):
    return site_model.drive(goal.entity, target, pace, within)


def Mount(goal, vehicle):
    return site_model.mount(goal.entity, vehicle)


def PickUp(goal, item):
    return site_model.pick_up(goal.entity, item)


def SendMessage(goal, to, message, data=None, lasts=300):
    site_model.send(goal.entity, to, message, data, lasts)


def get_unit(goal):
    return site_model.unit_of(goal.entity)


def unit_strength(goal, unit):
    return site_model.strength_of(unit)
