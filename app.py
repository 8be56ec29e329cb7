"""The launcher for `streamlit run app.py`."""

import streamlit as st

from psi_qa import server

app = st.App(server.SCRIPT, **server.options())
